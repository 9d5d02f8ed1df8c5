// What the kernels are given, except those of AMEE's first two steps. The host includes this file.
//
// Arguments  strip  always the first: the part of the cube that is on the device, usually all of it
//            cube   its pixels in raster order, each with all its bands. An invalid pixel is NaN in
//                   every band. The host has scaled the values so that no sum overflows. For AMEE
//                   it has divided each spectrum by its largest magnitude, so parallel ones are
//                   equal
//            valid  a byte a pixel: 1 if it takes part
//            votes  a counter a pixel, at 0
// Macros     WINDOW                     the side of a window, the document's TAMANO_V
//            GROUP_WIDTH, GROUP_HEIGHT  the items of a work-group: powers of 2 in most steps
//            ITEM_WIDTH, ITEM_HEIGHT    the work of one item
//            A step gets those that its row in the table of steps names
// Range      rounded up to whole work-groups
#ifndef STRIP_H
#define STRIP_H

#define NO_PIXEL (-1)

// Pixels count from the strip's first. For PPI, which has no windows, a strip is one long line.
typedef struct {
    unsigned lines, samples;
    unsigned bands;      // a multiple of 8: the host adds bands of zeros, which change no result
    unsigned origin;     // added to a centre, this gives that pixel's number in the whole cube
    unsigned begin, end; // its windows are centred on the pixels from `begin` to before `end`
} Strip;

#endif
