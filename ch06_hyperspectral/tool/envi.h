// ENVI files: a text header, and beside it a file of raw values.
#ifndef ENVI_H
#define ENVI_H

#include "hyperspectral.h"

enum { MAX_HEADER = 16 << 20 };

typedef enum { BSQ, BIL, BIP } Interleave;

typedef struct {
    char *header_path; // NULL for a raw cube
    char *data_path;   // NULL if the header has none beside it
    uint32_t lines, samples, bands;
    int type; // ENVI's number for it
    Interleave interleave;
    bool big_endian, has_byte_order;
    int64_t offset; // bytes before the first value
    bool has_ignore;
    double ignore;
    bool bad[MAX_BANDS];     // by `bbl`, or because cube_open() has found the band empty
    char *wavelengths;       // the header's list, or NULL
    char *map;               // the header's lines that place the image on the Earth, or NULL
    double *gains, *offsets; // a band's values stand for gain * value + offset; NULL without either
} Envi;

// The bytes of a value, or 0 for a type that cannot be read.
static inline size_t envi_type_size(int type) {
    static const uint8_t sizes[] = {
        [1] = 1, [2] = 2, [3] = 4, [4] = 4, [5] = 8, [12] = 2, [13] = 4, [14] = 8, [15] = 8};
    return type >= 0 && type < (int)COUNT(sizes) ? sizes[type] : 0;
}

// envi.c: the header. `path` names it or its data file.
void envi_open(Envi *envi, const char *path);
void envi_close(Envi *envi);
void envi_check_output(const char *path, const Envi *input); // output_check(), for both its files
// One number for each band, from a list in braces. Returns whether that is what `list` holds.
bool envi_band_list(const Envi *envi, const char *list, double *numbers);

// cube.c: the values
Cube cube_open(Envi *envi);
// If the pixels lie on a high common level, they are from now on read without it. That changes no
// winner of a projection, and leaves a float's digits to their differences.
void cube_remove_level(const Cube *cube);
void cube_restore_level(const Cube *cube, float *spectra, size_t count);
// Once all pixels have been read in order: gives notice of those that take no part. Exits if none
// is valid, or if float32 cannot resolve the scene.
void cube_report(const Cube *cube, const char *path);
void cube_close(Cube *cube);

// purity.c: the votes, as ENVI for a path that ends in .hdr, or as a picture for .pgm
#define PURITY_HEADER "ENVI\ndescription = {Purity image: the votes of each pixel}\n"
void purity_check(const char *path, const Envi *input); // exits if it must not be written
void purity_write(const char *path, const Envi *input, const uint32_t *votes);
void purity_commit(const char *path); // outputs_commit(), while no other run does so beside `path`

// purity.c also writes any `count` planes of the input's size, of an ENVI `type`, with the input's
// map information. `start` has the header's first lines, and `more` those after the layout's.
void envi_write(const char *path, const Envi *input, const void *planes, size_t count, int type,
                const char *start, const char *more);

// abundances.c: the maps of `unmix`, in the same two ways. purity.c checks and commits them too
#define ABUNDANCE_HEADER "ENVI\ndescription = {Abundances of each material, and the residual}\n"
void abundances_write(const char *path, const Envi *input, const float *maps, size_t materials);

// spectra.c: `count` spectra as CSV. They are those of `pixels`, or if that is NULL of materials
void spectra_write(const char *path, const Envi *input, const float *spectra, size_t bands,
                   const uint32_t *pixels, size_t count);

#endif
