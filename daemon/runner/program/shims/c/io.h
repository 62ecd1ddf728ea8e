/* Windows programs switch their console to Unicode with this. */
#include <unistd.h>
#define _setmode(...) 0
