kernel void empty(void) {}

kernel void count(global uint *counter, uint step) { *counter += step; }
