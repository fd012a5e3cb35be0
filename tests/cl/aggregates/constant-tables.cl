// OpenCL C 6.7.3 and 6.7.7: arrays and structs in constant memory, indexed at run time.

/*!
[config]
name: Tables in constant memory
clc_version_min: 12
global_size: 3

[test]
name: at program scope and at kernel scope
kernel_name: two_scopes
arg_in:  1 buffer int[] 3 0 2
arg_out: 0 buffer int[] 407 102 305

[test]
name: nested arrays of vectors
kernel_name: nested
arg_in:  1 buffer int2[] 1 2   0 1   1 0
arg_out: 0 buffer float2[] 11 12   3 4   7 8

[test]
name: structs with padding, strings and members left out
kernel_name: records
arg_in:  1 buffer int[] 2 0 1
arg_out: 0 buffer int[] 3 -70000 119   1 1000 110   2 0 0
!*/

constant int primes[] = {2, 3, 5, 7};
static constant float2 points[2][3] = {
    {(float2)(1.0f, 2.0f), (float2)(3.0f, 4.0f), (float2)(5.0f, 6.0f)},
    {(float2)(7.0f, 8.0f), (float2)(9.0f, 10.0f), (float2)(11.0f, 12.0f)},
};

typedef struct { char code; int amount; char label[3]; } record;
constant record ledger[] = {{1, 1000, "in"}, {2}, {3, -70000, "owe"}};

kernel void two_scopes(global int *out, global const int *index) {
    constant int hundreds[] = {100, 200, 300, 400};
    size_t i = get_global_id(0);
    out[i] = hundreds[index[i]] + primes[index[i]];
}

kernel void nested(global float2 *out, global const int2 *at) {
    size_t i = get_global_id(0);
    out[i] = points[at[i].x][at[i].y];
}

kernel void records(global int *out, global const int *index) {
    size_t i = get_global_id(0);
    constant record *entry = &ledger[index[i]];
    out[3 * i] = entry->code;
    out[3 * i + 1] = entry->amount;
    out[3 * i + 2] = entry->label[1];
}
