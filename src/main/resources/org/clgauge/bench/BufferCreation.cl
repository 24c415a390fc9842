#define PAGE_WORDS 1024

kernel void touchPages(global uint *words, ulong count, uint token) {
  ulong page = get_global_id(0);
  if (page * PAGE_WORDS < count) words[page * PAGE_WORDS] = token + (uint)page;
}
