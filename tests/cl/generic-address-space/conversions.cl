/*!
# OpenCL C 6.7.9 and 6.15.10: back from a generic pointer to a named space.
[config]
name: Address space qualifier functions
clc_version: 3.0 or 2.0
require_device_features: generic_address_space
global_size: 3
local_size: 3

[test]
# The three work-items point into global, local and private memory.
name: a conversion to the right space gives the same object
kernel_name: right_space
arg_in:  1 buffer int[] 0 1 2
arg_out: 0 buffer int[] 10 21 32

[test]
name: a null pointer stays null in each space
kernel_name: nulls
arg_in:  1 buffer int[1] NULL
arg_out: 0 buffer int3[] repeat 1

[test]
name: get_fence gives flags that order the object
kernel_name: fence
arg_in:  1 buffer int[] 0 1 2
arg_out: 0 buffer int[] 2 1 0
!*/

kernel void right_space(global int *out, global int *in) {
    local int shared[3];
    int me = get_local_id(0), choice = in[me], own = 32;
    in[me] = 10;
    shared[me] = 21;
    int *places[3] = {&in[me], &shared[me], &own}, *place = places[choice];
    out[me] = choice == 0 ? *to_global(place) : choice == 1 ? *to_local(place) : *to_private(place);
}

kernel void nulls(global int3 *out, global int *nothing) {
    local int *no_local = NULL;
    int *from_global = nothing, *from_local = no_local;
    out[get_local_id(0)] = (int3)(from_global == NULL, from_local == NULL, (global int *)from_global == nothing);
}

kernel void fence(global int *out, global int *in) {
    local int shared[3];
    int me = get_local_id(0), *place = shared;
    place[me] = in[me];
    barrier(get_fence(place));
    out[me] = place[2 - me];
}
