/* Ballots as sets of lanes. */

/* The bits below `end`. */
APART uint4 bits_below(uint end) {
    uint4 count = min(sub_sat((uint4)end, (uint4)(0, 32, 64, 96)), 32u);
    return convert_uint4(((ulong4)1 << convert_ulong4(count)) - 1);
}

uint4 only_bit(uint lane) { return bits_below(lane + 1) ^ bits_below(lane); }
bool has_bit(uint4 bits, uint lane) { return any((bits & only_bit(lane)) != 0); }
