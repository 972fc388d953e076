import "elephant-lwc/worker";
