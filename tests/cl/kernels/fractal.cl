// A whole program: how many steps of z * z + c it takes to escape, on a 2d range (OpenCL C 6.5.1 and 6.15.1).

/*!
[config]
name: An escape-time fractal
# Dimension 0 is the row. With floats, no count changes if c moves by 1e-5, so rounding does not matter.

[test]
name: groups of 15 by 15 overhang a picture of 20 by 9
kernel_name: escape
dimensions: 2
global_size: 15 30
local_size: 15 15
arg_in:  1 int2 20 9
arg_in:  2 float -2.0625
arg_in:  3 float -1.0625
arg_in:  4 float 0.140625
arg_in:  5 float 0.265625
arg_out: 0 buffer uchar[] \
     1  1  1  2  2  3  3  3  3  3  3  4  4  6  6  4  4  3  2  2 \
     1  1  2  3  3  3  3  3  3  4  4  5  6 16 16  8  5  4  3  3 \
     1  2  3  3  3  3  4  5  5  6  8 16 16 16 16 16 16 16  5  3 \
     1  3  4  4  5  6 11 16 16 11 16 16 16 16 16 16 16 16  6  4 \
     1 16 16 16 16 16 16 16 16 16 16 16 16 16 16 16 16 10  5  4 \
     1  3  4  4  5  6 11 16 16 11 16 16 16 16 16 16 16 16  6  4 \
     1  2  3  3  3  3  4  5  5  6  8 16 16 16 16 16 16 16  5  3 \
     1  1  2  3  3  3  3  3  3  4  4  5  6 16 16  8  5  4  3  3 \
     1  1  1  2  2  3  3  3  3  3  3  4  4  6  6  4  4  3  2  2

[test]
name: small groups overhang a tall picture
kernel_name: escape
dimensions: 2
global_size: 9 6
local_size: 3 2
arg_in:  1 int2 5 7
arg_in:  2 float 0.5625
arg_in:  3 float 0.9375
arg_in:  4 float -0.4375
arg_in:  5 float -0.28125
arg_out: 0 buffer uchar[] \
     3  4  5  4  3 \
     3 16 16  5  3 \
     4 16 16  8  8 \
     4 16 16 16 16 \
     4 16 16 16 16 \
     4 16 16  7  5 \
     3  7  8  4  3

[test]
name: fixed point is exact on the boundary too
kernel_name: escape_fixed
dimensions: 2
global_size: 6 12
local_size: 3 4
arg_in:  1 int2 -3300 300
arg_in:  2 int 40
arg_out: 0 buffer uchar[] \
    200 200 200 200 200  44 200 200 200 200 200 200 \
    200 200 200 200 200  37 200 200 200 200 200 200 \
    200 200 200 200  97  33  77 200 200 200 200 200 \
    200 200 200 200  43  29  68 200 200 200 200 200 \
    200 200 200 200  29  27  33 200 200 200 200 200 \
    200 200 200  50  25  25  31 200 200 200 200 200
!*/

kernel void escape(global uchar *steps, int2 size, float left, float top, float step_x, float step_y) {
    int row = (int)get_global_id(0), column = (int)get_global_id(1);
    if (row >= size.y || column >= size.x)
        return;
    float2 c = (float2)(left + column * step_x, top + row * step_y);
    float2 z = (float2)(0.0f);
    uchar n = 0;
    for (; n < 16 && z.x * z.x + z.y * z.y <= 4.0f; n++)
        z = (float2)(z.x * z.x - z.y * z.y, 2.0f * z.x * z.y) + c;
    steps[row * size.x + column] = n;
}

/* Numbers have 12 bits after the point. They stay below 5, so no sum of squares overflows. */
kernel void escape_fixed(global uchar *steps, int2 corner, int spacing) {
    int row = (int)get_global_id(0), column = (int)get_global_id(1);
    int x = 0, y = 0;
    uchar n = 0;
    for (; n < 200 && x * x + y * y <= 4 << 24; n++) {
        int next_x = ((x * x - y * y) >> 12) + corner.x + column * spacing;
        y = ((x * y) >> 11) + corner.y + row * spacing;
        x = next_x;
    }
    steps[row * get_global_size(1) + column] = n;
}
