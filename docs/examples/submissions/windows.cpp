#include "stdafx.h"
#include <iostream>
#include <Windows.h>
using namespace std;

int n, steps;
int grid[3][20], height[3];

void draw()
{
	for (int row = n - 1; row >= 0; row--) {
		for (int peg = 0; peg < 3; peg++)
			cout << grid[peg][row] << "\t";
		cout << endl;
	}
}

void moveDisk(char from, char to)
{
	int a = from - 'A', b = to - 'A';
	grid[b][height[b]++] = grid[a][--height[a]];
	grid[a][height[a]] = 0;
	Sleep(1000);
	system("cls");	// 清屏
	cout << "第" << ++steps << "步：" << from << "-->" << to << endl;
	draw();
}

void hanoi(int k, char a, char b, char c)
{
	if (k == 0) return;
	hanoi(k - 1, a, c, b);
	moveDisk(a, c);
	hanoi(k - 1, b, a, c);
}

void main()
{
	cout << "请输入汉诺塔的层数：";
	cin >> n;
	for (int i = n; i > 0; i--)
		grid[0][height[0]++] = i;
	system("cls");
	draw();
	hanoi(n, 'A', 'B', 'C');
	system("pause");
}
