import sys

for line in sys.stdin:
    print(3 ** int(line) - 1)
