/* From before namespaces. The rest of std stays out, as the program may use its names. */
#pragma once
#include <iostream>

using std::cerr;
using std::cin;
using std::cout;
using std::endl;
using std::flush;
using std::ios;
using std::istream;
using std::ostream;
