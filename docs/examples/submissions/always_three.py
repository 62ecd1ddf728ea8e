def move(n, start, end, spare):
    if n == 1:
        print(start, "->", end)
        return
    move(n - 1, start, spare, end)
    print(start, "->", end)
    move(n - 1, spare, end, start)


move(3, "A", "C", "B")
