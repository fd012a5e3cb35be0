/* A reproducer, written by clcheck. README.md describes the fault, and run_case, at the end, is the test.
 *
 *     cc *.c -lOpenCL -lm && ./a.out [--no-fork] [DEVICE]
 *
 * The exit status is 1 while the fault is there, 0 without it, and 125 if the test could not run.
 * DEVICE is part of a device's or a platform's name, or a number that counts all devices from 0.
 */
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
