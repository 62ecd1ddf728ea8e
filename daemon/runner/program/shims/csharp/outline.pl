# Lists the methods of the given files as Universal Ctags would. That misreads tuples and "=>".
use strict;
use warnings;
require(__FILE__ =~ s/outline\.pl$/code.pl/r);

sub quote { return '"' . $_[0] =~ tr/\x00-\x1f/ /r =~ s/["\\]/\\$&/gr . '"' }

for my $path (@ARGV) {
    my $text = read_file($path);
    my $code = mask($text);
    my $line = sub { 1 + substr($code, 0, $_[0]) =~ tr/\n// };
    for my $method (grep { $_->{end} } methods($code)) {
        my ($from, $to) = map { $method->{start} + $_ } @{$method->{signature}};
        my @inside = @{$method->{inside}};
        printf qq({"name": %s, "path": %s, "line": %d, "end": %d, "signature": %s, )
            . qq("scope": %s, "scopeKind": %s}\n),
            quote($method->{name}), quote($path), $line->($method->{start} + $method->{at}),
            $line->($method->{end}),
            quote(substr($text, $from, $to - $from) =~ s{//.*|/\*.*?\*/}{}gr),
            quote(join '.', map { $_->{name} } @inside), quote(@inside ? $inside[-1]{kind} : '');
    }
}
