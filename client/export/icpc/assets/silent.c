/* Wrong: it prints no answer. */
int main(void)
{
    return 0;
}
