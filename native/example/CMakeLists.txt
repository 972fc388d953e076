lwc_add_program(firmware firmware.c lwc)
