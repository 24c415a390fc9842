// A driver that takes the process down as soon as the loader opens it.
__attribute__((constructor)) static void crash(void) { *(volatile int *)8 = 0; }
