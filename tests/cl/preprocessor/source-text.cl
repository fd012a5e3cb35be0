// OpenCL C 6.12, C99 5.1.1.2, 6.4.6 and 6.10.4 to 6.10.9: lines, comments, digraphs and pragmas.

/*!
[config]
name: Source text
clc_version_min: 12

[test]
name: lines are spliced before tokens are made, and a comment is a space
kernel_name: splice
arg_in:  1 buffer int[] 5
arg_out: 0 buffer int[] 1234 5 7 5

[test]
name: unknown pragmas and empty directives are ignored
kernel_name: pragmas
arg_in:  1 buffer int[] 5
arg_out: 0 buffer int[] 6

[test]
name: a function knows its name
kernel_name: who
global_size: 4
arg_out: 0 buffer char[] 119 104 111 0

[test]
name: a line directive sets the line and the file
kernel_name: place
arg_out: 0 buffer int[] 500 501 2 113
!*/

kernel void splice(global int *out, global const int *in) {
    out[0] = 12\
34;
    out[1] = -/**/-*in;
    out[2] = *in /* // */ + 2; // /*
    <% out<:3:> = in<:0:>; %>
}

#
#pragma no_vendor_has_this_pragma

kernel void pragmas(global int *out, global const int *in) {
    _Pragma("nor_this_one")
    *out = *in + 1;
}

kernel void who(global char *out) { out[get_global_id(0)] = __func__[get_global_id(0)]; }

kernel void place(global int *out) {
#line 500 "q"
    out[0] = __LINE__;
    out[1] = __LINE__;
    out[2] = sizeof(__FILE__);
    out[3] = __FILE__[0];
}
