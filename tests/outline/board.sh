# shellcheck shell=bash
# Links and runs images for QEMU's Cortex-M boards. SOURCE names the top of the tree.
firmware=$SOURCE/tests/outline/data/firmware

# link_image CPU ARGUMENT...
link_image() {
    local origins=()
    [ "$1" != cortex-m23 ] || origins=('-Wl,--defsym=flash=0x10000000,--defsym=ram=0x38000000')
    arm-none-eabi-gcc -mcpu="$1" -mthumb -nostartfiles --specs=nosys.specs "${origins[@]}" \
        -T "$firmware/board.ld" -Wl,--gc-sections,--no-enum-size-warning,--no-warn-execstack "${@:2}"
}

# run_image CPU IMAGE [QEMU-OPTION]...: time is counted in instructions, so an interrupt may come
# after any. QEMU has no Cortex-M23, so that code runs on an M33.
run_image() {
    local machine
    case $1 in
    cortex-m0) machine=(microbit -global nrf51-soc.sram-size=0x100000 -global nrf51-soc.flash-size=0x100000) ;;
    cortex-m23) machine=(mps2-an505) ;;
    *) machine=(mps2-an386) ;;
    esac
    timeout 60 qemu-system-arm -M "${machine[@]}" -display none -monitor none -serial null \
        -icount shift=5 -chardev stdio,id=console -semihosting-config enable=on,chardev=console \
        -kernel "${@:2}" </dev/null
}
