/* The sizes and the fixed-point scales of the network, for the kernels, for Cython and for training. */
#ifndef NIPPON_FORMAT_H
#define NIPPON_FORMAT_H

enum {
    INPUTS = 384,
    WIDTH_STEP = 32, /* the first layer's width is a multiple of this */
    MAX_WIDTH = 512,
    HEAD_WIDTH = 32,

    /* The integers that stand for 1.0 */
    ON = 8, /* in inputs, and in the amounts of traits */
    FIRST_WEIGHT_ONE = 256,
    ACTIVATION_ONE = 256,
    WEIGHT_ONE = 2048, /* in the layers after the first */

    INPUT_TOP = 127,     /* inputs and amounts are clipped to this, and to its negative */
    ACTIVATION_LIMIT = 8, /* the first layer's activations stay below this many ones */

    VP_PER_OUTPUT = 32,
    VP_PER_ODDS = 8, /* at a logarithmic sharpness of 0, so many VP multiply a seat's odds by e */
    MOST_LOG_SHARPNESS = 4,
};

#endif
