// OpenCL C 6.15.3: ctz, with the lowest set bit in every position.

/*!
[config]
name: Trailing zeros
clc_version: 3.0 or 2.0
# Work-item i shifts the input left by i. The one after the last bit has zero, which counts as the full width.

[test]
name: every position of a lone bit
types: uchar
global_size: 9
arg_in:  1 buffer uchar[] 1
arg_out: 0 buffer uchar[] series 0 1

[test]
name: every position with all higher bits set
types: uchar
global_size: 9
arg_in:  1 buffer uchar[] max
arg_out: 0 buffer uchar[] series 0 1

[test]
name: every position of a lone bit
types: ushort
global_size: 17
arg_in:  1 buffer ushort[] 1
arg_out: 0 buffer ushort[] series 0 1

[test]
name: every position with all higher bits set
types: ushort
global_size: 17
arg_in:  1 buffer ushort[] max
arg_out: 0 buffer ushort[] series 0 1

[test]
name: every position of a lone bit
types: uint
global_size: 33
arg_in:  1 buffer uint[] 1
arg_out: 0 buffer uint[] series 0 1

[test]
name: every position with all higher bits set
types: uint
global_size: 33
arg_in:  1 buffer uint[] max
arg_out: 0 buffer uint[] series 0 1

[test]
name: every position of a lone bit
types: ulong
global_size: 65
arg_in:  1 buffer ulong[] 1
arg_out: 0 buffer ulong[] series 0 1

[test]
name: every position with all higher bits set
types: ulong
global_size: 65
arg_in:  1 buffer ulong[] max
arg_out: 0 buffer ulong[] series 0 1
!*/

kernel void count(global gentype *out, global const gentype *in) {
    size_t i = get_global_id(0);
    gentype value = i < 8 * sizeof(gentype) ? *in << i : 0;
    out[i] = ctz(value);
}
