// OpenCL C 6.9.2 and 6.12: hints change no result.

/*!
[config]
name: Size and type hints
global_size: 21
local_size: 7

[test]
name: a group may have another size than the hint
kernel_name: size_hint
arg_out: 0 buffer uint[] repeat 700 701 702 703 704 705 706

[test]
name: a group need not be a multiple of the hinted width
kernel_name: type_hint
arg_in:  0 buffer float[] series 0 1
arg_out: 0 buffer float[] series 0 0.5
!*/

kernel __attribute__((work_group_size_hint(16, 1, 1))) void size_hint(global uint *out) {
    out[get_global_id(0)] = (uint)(100 * get_local_size(0) + get_local_id(0));
}

kernel __attribute__((vec_type_hint(float4), work_group_size_hint(8, 1, 1))) void type_hint(global float *data) {
    data[get_global_id(0)] *= 0.5f;
}
