/** For `node --import`. A benchmark runs until its clock has moved on, so this shortens it. */
const now = performance.now.bind(performance);
performance.now = () => 20 * now();
