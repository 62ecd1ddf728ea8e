def hanoi(n, a, b, c):
    hanoi(n - 1, a, c, b)
    print("move", n, "from", a, "to", c)
    hanoi(n - 1, b, a, c)


hanoi(int(input()), "A", "B", "C")
