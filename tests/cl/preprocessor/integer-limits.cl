// OpenCL C 6.15.3: the limits of the integer types.

/*!
[config]
name: Integer limits
require_device_features: int64

[test]
name: the signed limits
kernel_name: signed_limits
arg_out: 0 buffer long[] 8 -128 127 -128 127 -32768 32767 -2147483648 2147483647 min max

[test]
name: the unsigned limits, which conditional directives can use too
kernel_name: unsigned_limits
arg_out: 0 buffer ulong[] 255 65535 4294967295 max 1
!*/

kernel void signed_limits(global long *out) {
    *out++ = CHAR_BIT;
    *out++ = CHAR_MIN;
    *out++ = CHAR_MAX;
    *out++ = SCHAR_MIN;
    *out++ = SCHAR_MAX;
    *out++ = SHRT_MIN;
    *out++ = SHRT_MAX;
    *out++ = INT_MIN;
    *out++ = INT_MAX;
    *out++ = LONG_MIN;
    *out++ = LONG_MAX;
}

kernel void unsigned_limits(global ulong *out) {
    *out++ = UCHAR_MAX;
    *out++ = USHRT_MAX;
    *out++ = UINT_MAX;
    *out++ = ULONG_MAX;
#if UCHAR_MAX == 255 && UINT_MAX > INT_MAX && INT_MIN < 0
    *out++ = 1;
#endif
}
