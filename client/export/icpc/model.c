/* A problem package's accepted solution. */
#include "export/icpc/model.h"

#include <stdlib.h>
#include <string.h>

#include "checker/testfile.h"
#include "export/icpc/solution.h"

int main(void)
{
    char input[TESTFILE_MOST_BYTES + 1];
    input[fread(input, 1, TESTFILE_MOST_BYTES, stdin)] = '\0';
    const struct model_test *test = model_tests;
    while (test->input && strcmp(test->input, input) != 0)
        test++;
    if (test->answer)
        return fputs(test->answer, stdout) < 0 ? EXIT_FAILURE : EXIT_SUCCESS;

    struct puzzle puzzle;
    struct error error;
    if (testfile_parse(input, &test->settings, &puzzle, &error) &&
        solution_print(&puzzle, &test->settings, stdout, &error))
        return EXIT_SUCCESS;
    fprintf(stderr, "%s\n", error.message);
    return EXIT_FAILURE;
}
