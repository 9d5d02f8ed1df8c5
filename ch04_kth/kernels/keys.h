// What every kernel of this chapter is given.
//
// Macros  KEY_BITS             32 or 64: the size of a value
//         IS_SIGNED, IS_FLOAT  its kind. No kernel does arithmetic on floats, so none needs doubles
//         GROUP                the work-items of one work-group
//         DIGIT_BITS           the bits of a key that a radix pass settles
#if KEY_BITS == 32
typedef uint word;
#define INFINITE_BITS 0x7F800000u
#else
typedef ulong word;
#define INFINITE_BITS 0x7FF0000000000000ul
#endif
#define SIGN_BIT ((word)1 << (KEY_BITS - 1))

// The slides' flags.
typedef struct {
    ulong key;  // of the answer, as far as it is known
    uint count; // values still in question
    uint rank;  // of the answer among those, from 0
    uint found, unused;
} Search;

// From a value's bits to an unsigned integer with the same order. See ../keys.c.
word key_of(word bits) {
    if (IS_FLOAT && (bits & ~SIGN_BIT) > INFINITE_BITS)
        return ~(word)0; // NaN
    if (IS_FLOAT && (bits & SIGN_BIT))
        return ~bits;
    return IS_SIGNED ? bits ^ SIGN_BIT : bits;
}
