/* For include.cl. A macro may be defined again in the same words. */
#define FACTOR 3
