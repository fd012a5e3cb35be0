// OpenCL C 6.13.3: endian(device) names the default byte order.

/*!
[config]
name: The endian attribute

[test]
name: a pointer in the device's order reads as usual
arg_in:  1 buffer uint[] 0x11223344
arg_out: 0 buffer uint[] 0x11223344
!*/

kernel void copy(global uint *out, global const uint *in) {
    global const uint *p __attribute__((endian(device))) = in;
    *out = *p;
}
