# shellcheck shell=bash
# diff finds each kind of difference that was measured between GCC 12 and Clang 22.
source "$SOURCE/tests/support/script.sh"
need jq

# differs 'TARGET OPTIONS' NAME[:KIND]...: the kind is `place` unless it is given.
differs() {
    local options wanted
    read -ra options <<<"$1"
    shift
    expect_status 1 "$CCSTATE" diff -t "${options[@]}" --json "$SOURCE/tests/cli/data/differences.h"
    [ ! -s err ] || fail "${options[*]}: $(cat err)"
    jq -r '.functions[] | "\(.name):\(.differences[].kinds[])"' out >found
    for wanted; do
        [[ $wanted == *:* ]] || wanted+=:place
        grep -qx "$wanted" found || fail "${options[*]}: $wanted is not found"
    done
    ! grep '^same_' found || fail "${options[*]}: a difference where there is none"
}

a64=(padding_argument union_with_zero_width nested_empty_array complex_beside_tail vector_beside_tail
    packed_wider_bits one_float_lane byte_lanes_result short_lanes_result float_lane_result
    atomic_member:layout)
differs aarch64-linux-gnu "${a64[@]}"
differs aarch64_be-linux-gnu "${a64[@]}" small_vector_on_stack

neon='-march=armv7-a -mfpu=neon'
arm=(padding_argument padding_result packed_wide_bits zero_size_aligned)
soft=("${arm[@]}" narrow_lanes short_lanes_result four_lanes_result eight_lanes_result)
hard=("${arm[@]}" union_with_zero_width nested_empty_array byte_lanes_result short_lanes_result
    float_lane_result wide_vector packed_hfa_on_stack aligned_hfa_on_stack two_halves one_half
    one_half_result)
differs arm-linux-gnueabi "${soft[@]}"
differs armeb-linux-gnueabi "${soft[@]}" half_on_stack
differs "arm-linux-gnueabihf $neon" "${hard[@]}"
differs "armeb-linux-gnueabihf $neon" "${hard[@]}" half_on_stack aligned_float_pair

mips=(int_after_aligned_empty aligned_by_typedef complex_short_result)
n=("${mips[@]}" complex_int_result int128_at_odd_slot quad_after_complex)
hard=("${n[@]}" complex_float_last complex_double_last)
soft=("${n[@]}" complex_float complex_float_result pair_result wrapped_quad_result)
big=(one_float_lane short_lanes_result)
n32=(pointer:extension int_on_stack:extension)
differs mipsel-linux-gnu "${mips[@]}" float_after_empty
differs 'mips-linux-gnu -msoft-float' "${mips[@]}"
differs mips64el-linux-gnuabi64 "${hard[@]}"
differs mips64-linux-gnuabin32 "${hard[@]}" "${big[@]}" "${n32[@]}"
differs 'mips64el-linux-gnuabin32 -msoft-float' "${soft[@]}" "${n32[@]}"
differs 'mips64-linux-gnuabi64 -msoft-float' "${soft[@]}" "${big[@]}" wrapped_float_result
