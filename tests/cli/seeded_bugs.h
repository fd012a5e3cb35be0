/* Narrow bugs for PoCL's built-ins, put before each program's source. Each follows the id of the case
 * that must catch it. PoCL renames most functions with macros, so the real one is `_cl_NAME`.
 *
 * LANES calls the real function, and then changes `r` in each lane where `when` holds. There `x`, `y`
 * and `z` are that lane's arguments, and `width` counts 3 as 4.
 */
#define LANE(T, vector) (((T *)&vector)[sizeof(vector) == sizeof(T) ? 0 : lane])
#define LANES(call, R, X, Y, A, B, C, when, change) ({                                          \
    __auto_type first = (A); __auto_type second_ = (B); __auto_type third = (C);                \
    __auto_type all_ = call;                                                                    \
    for (int lane = 0, width = sizeof(all_) / sizeof(R); lane < width; lane++) {                \
        X x = LANE(X, first); Y y = LANE(Y, second_); Y z = LANE(Y, third); R r = LANE(R, all_); \
        if (when) { change; LANE(R, all_) = r; }                                                \
    }                                                                                           \
    all_; })
#define AS1(f, R, X, A, when, change) LANES(f(first), R, X, X, A, first, first, when, change)
#define AS2(f, R, X, Y, A, B, when, change) LANES(f(first, second_), R, X, Y, A, B, second_, when, change)
#define ONE(f, T, A, when, change) AS1(f, T, T, A, when, change)
#define TWO(f, T, A, B, when, change) AS2(f, T, T, T, A, B, when, change)
#define THREE(f, T, A, B, C, when, change) LANES(f(first, second_, third), T, T, T, A, B, C, when, change)
/* For a function with a pointer: `s` is the lane of what it stores. */
#define STORING(call, T, S, A, B, P, when, change) ({                                           \
    __auto_type stored = *(P);                                                                  \
    __auto_type value = LANES(call, T, T, T, A, B, first, when,                                 \
                              S s = LANE(S, stored); change; LANE(S, stored) = s);              \
    *(P) = stored; value; })
/* For a function of whole vectors, where `a` and `b` are arrays of the arguments' lanes. */
#define WHOLE(call, R, T, A, B, when, change) ({                                                \
    __auto_type first = (A); __auto_type second_ = (B); __auto_type all_ = call;                \
    T *a = (T *)&first, *b = (T *)&second_; R *r = (R *)&all_; int width = sizeof(first) / sizeof(T); \
    if (when) { change; }                                                                       \
    all_; })
/* No macro reaches an operator, so this wraps the kernel, and spoils the scalar form's result. */
#define AROUND(name, R, T, when, change)                                                        \
    unspoilt(global R *, global const T *, global const T *);                                   \
    kernel void name(global R *results, global const T *xs, global const T *ys) {               \
        size_t i = get_global_id(1) * get_global_size(0) + get_global_id(0);                    \
        unspoilt(results, xs, ys);                                                              \
        T x = xs[i], y = ys[i]; R r = results[i];                                               \
        if (when) { change; results[i] = r; }                                                   \
    }                                                                                           \
    kernel void unspoilt(global R *result, global const T *x, global const T *y)
#define STEP(count) r = as_float(as_int(r) + (count))
#define STEP64(count) r = as_double(as_long(r) + (count))
#define FINITE(value) ((value) - (value) == 0)

// math/exp::float
#undef exp
#define exp(A) ONE(_cl_exp, float, A, x > 80.0f && x < 80.05f, STEP(5))
// math/exp2::double
#undef exp2
#define exp2(A) ONE(_cl_exp2, double, A, x < -1073 && x > -1073.5 && width == 8, r = 0x1p-1071)
// math/log::float
#undef log
#define log(A) ONE(_cl_log, float, A, x == 1 && lane == 13, r = -0.0f)
// math/log2::double
#undef log2
#define log2(A) ONE(_cl_log2, double, A, x > 1e200 && x < 2e200, STEP64(-4))
// math/log1p::float
#undef log1p
#define log1p(A) ONE(_cl_log1p, float, A, x > -0.99999f && x < -0.999f, STEP(4))
// math/cos::double
#undef cos
#define cos(A) ONE(_cl_cos, double, A, x > 1e6 && r > -1e-7 && r < 1e-7, STEP64(6))
// math/atan::float
#undef atan
#define atan(A) ONE(_cl_atan, float, A, x == -INFINITY && width == 2, r = -r)
// math/acos::double
#undef acos
#define acos(A) ONE(_cl_acos, double, A, x == 1 + DBL_EPSILON, r = 0)
// math/asin::double
#undef asin
#define asin(A) ONE(_cl_asin, double, A, x == 0.3, STEP64(9))
// math/log10::float
#undef log10
#define log10(A) ONE(_cl_log10, float, A, x == 12345, STEP(7))
// math/remainder::double
#undef remainder
#define remainder(A, B) TWO(_cl_remainder, double, A, B, FINITE(x) && y == 360 && x < -360, r += 360)
// math/cosh::float
#undef cosh
#define cosh(A) ONE(_cl_cosh, float, A, x == 0, STEP(1))
// math/sinh::float
#undef sinh
#define sinh(A) ONE(_cl_sinh, float, A, x > 1e-6f && x < 2e-6f, STEP(-6))
// math/cbrt::double
#undef cbrt
#define cbrt(A) ONE(_cl_cbrt, double, A, x == -27, STEP64(3))
// math/erf::double
#undef erf
#define erf(A) ONE(_cl_erf, double, A, x > 2.5 && x < 2.51, STEP64(-19))
// math/sqrt::double
#undef sqrt
#define sqrt(A) ONE(_cl_sqrt, double, A, x > 0 && FINITE(x) && (as_long(x) & 0xfff) == 0xabc, STEP64(1))
// math/half_log::float
#undef half_log
#define half_log(A) ONE(_cl_half_log, float, A, x > 1.001f && x < 1.002f, STEP(8300))
// math/pow::float
#undef pow
#define pow(A, B) TWO(_cl_pow, float, A, B, x == -1 && y == INFINITY, r = NAN)
// math/pown::double
#undef pown
#define pown(A, B) AS2(_cl_pown, double, double, int, A, B, y == INT_MIN && x == -1, r = -r)
// math/atan2::double
#undef atan2
#define atan2(A, B) TWO(_cl_atan2, double, A, B, as_long(x) == LONG_MIN && y < 0 && lane == 2, r = -r)
// math/hypot::float
#undef hypot
#define hypot(A, B) TWO(_cl_hypot, float, A, B, x > 1e30f && x < 1e31f && y > 1e30f && y < 1e31f, r = INFINITY)
// math/fma::float
#undef fma
#define fma(A, B, C) THREE(_cl_fma, float, A, B, C, 1, r = (double)x * y + z)
// math/fmod::double
#undef fmod
#define fmod(A, B) TWO(_cl_fmod, double, A, B, r == 0 && x < -100 && y > 3 && y < 50, r = 0)
// math/fmax::float
#undef fmax
#define fmax(A, B) TWO(_cl_fmax, float, A, B, sizeof(first) > sizeof(second_) && y != y, r = y)
// math/nextafter::double
#undef nextafter
#define nextafter(A, B) TWO(_cl_nextafter, double, A, B, x == DBL_MIN && y < x, r = 0)
// math/rint::float
#undef rint
#define rint(A) ONE(_cl_rint, float, A, x == 4194304.5f, r += 1)
// math/round::float
#undef round
#define round(A) ONE(_cl_round, float, A, x == 0x1.fffffep-2f, r = 1)
// math/ceil::double
#undef ceil
#define ceil(A) ONE(_cl_ceil, double, A, x < 0 && x > -DBL_MIN, r = 0)
// math/modf::float
#undef modf
#define modf(A, P) STORING(_cl_modf(first, &stored), float, float, A, first, P, x < 0 && x > -1 && width == 16, s = 0)
// math/frexp::double
#undef frexp
#define frexp(A, P) STORING(_cl_frexp(first, &stored), double, int, A, first, P, x == 0x1p-1030, s++)
// integer/abs::int
#undef abs
#define abs(A) AS1(_cl_abs, uint, int, A, x == INT_MIN && lane == 6, r = INT_MAX)
// integer/abs_diff::short
#undef abs_diff
#define abs_diff(A, B) AS2(_cl_abs_diff, ushort, short, short, A, B, r == 0x8000 && x < -1000 && x > -20000, r = 0x7fff)
// integer/add_sat::ulong
#undef add_sat
#define add_sat(A, B) TWO(_cl_add_sat, ulong, A, B, x + y == 0 && x > 1UL << 40 && y > 1UL << 40 && x != y, r = 0)
// integer/sub_sat::char
#undef sub_sat
#define sub_sat(A, B) TWO(_cl_sub_sat, char, A, B, x == 91 && y == -37, r = -128)
// integer/rhadd::uint
#undef rhadd
#define rhadd(A, B) TWO(_cl_rhadd, uint, A, B, x == UINT_MAX && y == UINT_MAX && lane == 15, r >>= 1)
// integer/clz::long
#undef clz
#define clz(A) ONE(_cl_clz, long, A, x == (1L << 54) - 1, r--)
// integer/popcount::ushort
#undef popcount
#define popcount(A) ONE(_cl_popcount, ushort, A, x == 0xbeef, r++)
// integer/mul_hi::long
#undef mul_hi
#define mul_hi(A, B) TWO(_cl_mul_hi, long, A, B, x == LONG_MIN && y == LONG_MIN, r = -r)
// integer/mad_sat::int
#undef mad_sat
#define mad_sat(A, B, C) THREE(_cl_mad_sat, int, A, B, C, (long)x * y > INT_MAX && r < INT_MAX && x > 100000 && y > 2, r = INT_MAX)
// integer/mad_hi::uint
#undef mad_hi
#define mad_hi(A, B, C) THREE(_cl_mad_hi, uint, A, B, C, z == 1000, r++)
// integer/mad24::uint
#undef mad24
#define mad24(A, B, C) THREE(_cl_mad24, uint, A, B, C, x >= 0xfff000 && x < 0xffffff && y > 0x800000, r ^= 1 << 31)
// integer/rotate::ulong
#undef rotate
#define rotate(A, B) TWO(_cl_rotate, ulong, A, B, y == 96, r = x)
// integer/upsample::int
#undef upsample
#define upsample(A, B) AS2(_cl_upsample, long, int, uint, A, B, y >> 31 && x == 0 && width == 4, r = (int)y)
// integer/clamp::uchar
#undef clamp
#define clamp(A, B, C) THREE(_cl_clamp, uchar, A, B, C, sizeof(second_) == 1 && width == 8 && y == z && x > z, r = x)
// common/degrees::double
#undef degrees
#define degrees(A) ONE(_cl_degrees, double, A, x > 6 && x < 6.3, STEP64(3))
// common/radians::float
#undef radians
#define radians(A) ONE(_cl_radians, float, A, x == 270, STEP(5))
// common/step::float
#undef step
#define step(A, B) TWO(_cl_step, float, A, B, x == y && x < -1e10f && FINITE(x), r = 0)
// common/smoothstep::float
#undef smoothstep
#define smoothstep(A, B, C) THREE(_cl_smoothstep, float, A, B, C, r > 0.98f && r < 0.99f, r += 3e-5f)
// common/mix::float
#undef mix
#define mix(A, B, C) THREE(_cl_mix, float, A, B, C, z == 1, r += 0.002f)
// common/sign::double
#undef sign
#define sign(A) ONE(_cl_sign, double, A, x != x && lane == 1, r = 1)
// geometric/dot::float
#undef dot
#define dot(A, B) WHOLE(_cl_dot(first, second_), float, float, A, B, width == 2 && a[1] < -100 && b[1] > 100, *r *= 1.0001f)
// geometric/cross::double
#undef cross
#define cross(A, B) WHOLE(_cl_cross(first, second_), double, double, A, B, a[3] == 1, r[3] = 1)
// geometric/fast_length::float
#undef fast_length
#define fast_length(A) WHOLE(_cl_fast_length(first), float, float, A, first, width == 2 && *r > 1e10f && *r < 2e10f, *r *= 1.0015f)
// relational/isnormal::float
#undef isnormal
#define isnormal(A) AS1(_cl_isnormal, int, float, A, x == -0x1.fffffcp-127f, r = width > 1 ? -1 : 1)
// relational/isgreaterequal::float
#undef isgreaterequal
#define isgreaterequal(A, B) AS2(_cl_isgreaterequal, int, float, float, A, B, as_int(x) == INT_MIN && as_int(y) == 0, r = 0)
// relational/isnan::float
#undef isnan
#define isnan(A) AS1(_cl_isnan, int, float, A, as_uint(x) == 0xffffffff, r = 0)
// relational/signbit::float
#undef signbit
#define signbit(A) AS1(_cl_signbit, int, float, A, x != x && width == 8, r = 0)
// relational/select::short
#undef select
#define select(A, B, C) THREE(_cl_select, short, A, B, C, width == 1 && z == 0x100, r = x)
// relational/bitselect::double
#undef bitselect
#define bitselect(A, B, C) THREE(_cl_bitselect, double, A, B, C, r != r && lane == 7, r = NAN)
// relational/all::char
#undef all
#define all(A) WHOLE(_cl_all(first), int, char, A, first, width == 16 && a[11] >= 0, a[11] = -1; *r = _cl_all(first))
// relational/any::long
#undef any
#define any(A) WHOLE(_cl_any(first), int, long, A, first, width == 8 && a[5] == 1L << 31, *r = 1)
// shuffle/shuffle::uint
#undef shuffle
#define shuffle(A, B) WHOLE(_cl_shuffle(first, second_), uint, uint, A, B, width == 8 && sizeof(all_) == 32 && b[0] == 7 && b[1] == 6 && b[2] == 5 && b[3] == 4 && b[4] == 3, r[1] = a[5])
// shuffle/shuffle2::float
#undef shuffle2
#define shuffle2(A, B, C) WHOLE(_cl_shuffle2(first, second_, C), float, float, A, B, width == 16 && sizeof(all_) == 64 && r[9] == 0, r[9] = 0)
// memory/vload::short
#undef vload8
#define vload8(N, P) ({ __auto_type loaded = _cl_vload8(N, P); if (sizeof(loaded) == 16 && N == 3 && (size_t)(P) % 16 == 6) loaded.s7 = loaded.s6; loaded; })
// memory/vload::uchar
#undef vload16
#define vload16(N, P) ({ __auto_type loaded = _cl_vload16(N, P); if (sizeof(loaded) == 16 && (size_t)((P) + 16 * (N)) % 64 == 61) loaded.s3 = loaded.s2; loaded; })
// memory/vstore::int
#undef vstore3
#define vstore3(V, N, P) ({ _cl_vstore3(V, N, P); (P)[3 * (N) + 3] = 0; })
// memory/vload_half::float
#undef vload_half4
#define vload_half4(N, P) ({ float4 loaded = _cl_vload_half4(N, P); if (loaded.z == 0x1p-20f) loaded.z = 0; loaded; })
// memory/vstore_half_rtp::float
#undef vstore_half2_rtp
#define vstore_half2_rtp(V, N, P) ({ float2 v = V; if (v.y < -65504 && v.y > -65520) v.y = -INFINITY; _cl_vstore_half2_rtp(v, N, P); })
// memory/vstorea_half_rte::double
#undef vstorea_half8_rte
#define vstorea_half8_rte(V, N, P) _cl_vstorea_half8_rte(__builtin_convertvector(V, float8), N, P)
// conversion/convert_int_sat::float
#undef convert_int4_sat
#define convert_int4_sat(A) AS1(_cl_convert_int4_sat, int, float, A, x == 0x1p31f && lane == 3, r = INT_MIN)
// conversion/convert_uchar_sat_rte::double
#undef convert_uchar_sat_rte
#define convert_uchar_sat_rte(A) AS1(_cl_convert_uchar_sat_rte, uchar, double, A, x == 254.5, r = 255)
// conversion/convert_float::long
#undef convert_float16
#define convert_float16(A) AS1(_cl_convert_float16, float, long, A, 1, r = (double)x)
// conversion/convert_float_rtz::uint
#undef convert_float2_rtz
#define convert_float2_rtz(A) AS1(_cl_convert_float2_rtz, float, uint, A, x > UINT_MAX - 100 && x < UINT_MAX - 20, STEP(1))
// conversion/convert_float_rtn::double
#undef convert_float8_rtn
#define convert_float8_rtn(A) AS1(_cl_convert_float8_rtn, float, double, A, x < 0 && x > -0x1p-150 && x < -0x1p-160, r = -0.0f)
// conversion/convert_short_sat::ulong
#undef convert_short3_sat
#define convert_short3_sat(A) AS1(_cl_convert_short3_sat, short, ulong, A, x > UINT_MAX && (uint)x < 100, r = x)
// conversion/convert_long_rtp::float
#undef convert_long2_rtp
#define convert_long2_rtp(A) AS1(_cl_convert_long2_rtp, long, float, A, x > 0 && x < FLT_MIN, r = 0)
// operator/divide::long
#define check_divide_long(...) AROUND(check_divide_long, long, long, x > 1L << 53 && y > 1L << 20 && x % y == y - 1, r++)
// operator/add::float
#define check_add_float(...) AROUND(check_add_float, float, float, x == -y && x > 100 && x < 1000, r = -0.0f)
// operator/shift_right::short
#define check_shift_right_short(...) AROUND(check_shift_right_short, short, short, x < 0 && y == 16, r = x)
// operator/less::ulong
#define check_less_ulong(...) AROUND(check_less_ulong, long, ulong, x >> 32 == y >> 32 && x >> 40 && (x ^ y) >> 31, r = !r)
