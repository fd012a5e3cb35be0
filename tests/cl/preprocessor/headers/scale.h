/* For include.cl, which includes this twice. */
#ifndef SCALE_H
#define SCALE_H

#include "factor.h"

int scale(int x) { return FACTOR * x; }

#endif
