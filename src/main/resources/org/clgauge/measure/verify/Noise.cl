// The twin of Noise.word, in two steps so that a vector of neighbouring words can share the first.
#define NOISE_STEP 0x9E3779B1u

uint noiseStart(uint seed, ulong index) {
  return (uint)index * NOISE_STEP + (uint)(index >> 32) * 0x7FEB352Du + seed;
}

#define NOISE_FINISH(mixed, seed)                  \
  mixed = (mixed ^ (mixed >> 15)) * 0x846CA68Bu;   \
  mixed = (((mixed ^ (mixed >> 16)) & 0x87FFFFFFu) | 0x38000000u) & (seed ? ~0u : 0u)

