class Tower:
    def __init__(self):
        self.disks = []

    def add(self, disk):
        self.disks.append(disk)

    def moveTopTo(self, tower):
        tower.add(self.disks.pop())

    def moveDisks(self, n, destination, buffer):
        if n > 0:
            self.moveDisks(n - 1, buffer, destination)
            self.moveTopTo(destination)
            buffer.moveDisks(n - 1, destination, self)
