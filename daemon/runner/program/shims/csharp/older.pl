# older.pl FILE NAMESPACE...: prints the file as Mono's mcs can take it, with those implicit usings.
use strict;
use warnings;
require(__FILE__ =~ s/older\.pl$/code.pl/r);

my ($path, @usings) = @ARGV;
my $text = read_file($path);

# Replaces the first group of each match that lies outside comments and strings.
sub replace {
    my ($pattern, $new) = @_;
    my ($code, @places) = mask($text);
    unshift @places, [$-[1], $+[1] - $-[1]] while $code =~ /$pattern/g;
    substr($text, $_->[0], $_->[1], $new) for @places;
    return scalar @places;
}

$text .= "\n}\n" if replace(qr/\bnamespace\s+[\w.]+\s*(;)/, '{');
$text =~ s/^[ \t]*#nullable.*//gm;
replace(qr/(?:\b(?:string|object|String)|\[\])(\?)(?=\s+\w+\s*[=;,)({]|[\[>])/, '');
replace(qr/[\w)\]](!)(?=\s*[;,).\[])/, '');
# mcs assigns the parts of (a, b) = (b, a) one by one, which loses a value.
replace(qr/(?:[;{})]|\belse)\s*\([^();=]+,[^();=]+\)\s*=()\s*\((?=(?:[^(),;]++|(\((?:[^();]++|(?-1))*\)))+,)/,
    ' System.ValueTuple.Create ');
print map({"using $_; "} @usings), "\n#line 1\n" unless $text =~ /^\s*#\s*define\b/m;
print $text;
