/* Visual Studio writes this header, and students leave it at home. */
#pragma once
#include <stdio.h>
#include <stdlib.h>
#include <tchar.h>
