"""The sizes and fixed-point scales of the network. `format.h` says what each means."""

cdef extern from "format.h":
    enum:
        INPUTS, WIDTH_STEP, MAX_WIDTH, HEAD_WIDTH
        ON, FIRST_WEIGHT_ONE, ACTIVATION_ONE, WEIGHT_ONE, INPUT_TOP, ACTIVATION_LIMIT
        VP_PER_OUTPUT, VP_PER_ODDS, MOST_LOG_SHARPNESS
