// What the kernels after `original` are given.
//
// Macros  KEY_BITS             32 or 64: the size of a value
//         IS_SIGNED, IS_FLOAT  its kind. No kernel does arithmetic on floats, so none needs doubles
//         GROUP                the work-items of one work-group, a power of 2
//         DIGIT_BITS           the bits of a key that a radix pass settles, from `radix` on
//         ITEM_BYTES           how much of the list a work-item of `staged` takes
#if KEY_BITS == 32
typedef uint word;
#define INFINITE_BITS 0x7F800000u
#else
typedef ulong word;
#define INFINITE_BITS 0x7FF0000000000000ul
#endif
#define SIGN_BIT ((word)1 << (KEY_BITS - 1))
#define LAST_KEY (~(word)0)

// From a value's bits to an unsigned integer with the same order: see key_at() in ladder/values.h.
// It is a macro so that it takes a vector too.
#if IS_FLOAT
#define IS_NAN(bits) (((bits) & ~SIGN_BIT) > INFINITE_BITS)
#define FLIPS(bits) (-((bits) >> (KEY_BITS - 1)) | SIGN_BIT) // of a negative number, all bits
#define KEY_OF(bits) (IS_NAN(bits) ? LAST_KEY : (bits) ^ FLIPS(bits))
#else
#define KEY_OF(bits) ((bits) ^ (IS_SIGNED ? SIGN_BIT : 0))
#endif

// The state of a search. Of the list's first `length` values, take those whose keys lie from `low`
// to `high`: the answer is number `rank` among them, from 0. A step shortens the list or narrows
// the range, and has found the answer's key when low equals high.
typedef struct {
    ulong low, high;
    ulong pivot; // the key at which the list was last split
    uint length, rank;
} Search;

// Whether the answer is found, or there is nothing to look in.
bool is_over(Search search) {
    return search.low == search.high || search.length == 0;
}

// Where part number `part` starts, if `length` things are cut into `parts` nearly equal ones.
uint part_start(uint part, uint parts, uint length) {
    return (ulong)part * length / parts;
}

// Most kernels give each work-group one run of the list, of which an item takes every GROUP-th
// value.
uint run_start(uint length) {
    return part_start(get_group_id(0), get_num_groups(0), length);
}

uint run_end(uint length) {
    return part_start(get_group_id(0) + 1, get_num_groups(0), length);
}
