# Takes the place of SPIM's own start and exception handler, which ignores every exception.
# assemble.py defines hanoi_main and hanoi_lines. Only $k0 and $k1 are ours to change.

        .kdata
byte:   .byte 0
        .align 2
saved:  .space 20
no_input:
        .asciiz "End of input\n"

# SPIM has named the exception. This adds the line, and ends the program.
        .ktext 0x80000180
        mfc0 $k0, $14
        la $k1, hanoi_lines             # pairs of an address and a place, from the last address
find:   lw $t0, 0($k1)
        lw $a1, 4($k1)
        addiu $k1, $k1, 8
        bltu $k0, $t0, find

# Writes the string at $a1 to standard error.
fail:   li $a2, 0
measure:
        addu $t0, $a1, $a2
        lbu $t0, 0($t0)
        beqz $t0, write
        addiu $a2, $a2, 1
        b measure
write:  li $a0, 2
        li $v0, 15
        syscall
        li $a0, 1
        li $v0, 17
        syscall

        .text
        .globl __start
__start:
        li $a0, 0                       # the end of SPIM's banner
        li $v0, 11
        syscall
        li $a1, 0
        li $a2, 0
        li $v0, 0
        jal hanoi_main
        .globl hanoi_exit
hanoi_exit:
        li $v0, 10
        syscall

# Stands for system call 5, which would give 0 for ever at the end of the input. Returns to $k1.
        .globl hanoi_read_int
hanoi_read_int:
        sw $a0, saved
        sw $a1, saved + 4
        sw $a2, saved + 8
        sw $t0, saved + 12
        sw $t1, saved + 16
        li $k0, 0                       # the number
        li $t0, 1                       # its sign
        li $t1, 0                       # 0 before any byte, 1 before a digit, 2 in it, 3 after it
next:   li $a0, 0
        la $a1, byte
        li $a2, 1
        li $v0, 14
        syscall
        blez $v0, ended
        lbu $a0, byte
        beq $a0, 10, done
        beq $t1, 3, next
        subu $a1, $a0, 48
        bltu $a1, 10, digit
        beq $t1, 2, after
        li $t1, 1
        ble $a0, 32, next
        beq $a0, 43, next
        bne $a0, 45, after
        li $t0, -1
        b next
digit:  mul $k0, $k0, 10
        addu $k0, $k0, $a1
        li $t1, 2
        b next
after:  li $t1, 3
        b next
ended:  bnez $t1, done
        la $a1, no_input
        la $k0, fail
        jr $k0
done:   mul $v0, $k0, $t0
        lw $a0, saved
        lw $a1, saved + 4
        lw $a2, saved + 8
        lw $t0, saved + 12
        lw $t1, saved + 16
        jr $k1
