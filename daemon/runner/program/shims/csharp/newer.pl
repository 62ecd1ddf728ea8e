# newer.pl ERRORS FILE...: after mcs has failed, names the newer C# that the files use, if any.
use strict;
use warnings;
require(__FILE__ =~ s/newer\.pl$/code.pl/r);

my ($errors, @texts) = map { read_file($_) } @ARGV;
my $block = qr/(\{(?:[^{}]++|(?-1))*+\})/;

my @syntax = (
    'records' => qr/\brecord\s+(?:(?:class|struct)\s+)?\w+\s*[({<:]/,
    'switch expressions' => qr/\bswitch\s*\{/,
    'new() with no type' => qr/(?<!:)(?<!:\s)\bnew\s*\(/,
    'collection expressions' => qr/(?:[=(,>]\s|[=(]|\breturn\s)\s*\[(?![A-Z]\w*\]\s*\w)/,
    'primary constructors' => qr/\b(?:class|struct)\s+\w+(?:<[\w, ]*>)?\s*\([^()]*\w[^()]*\)\s*[{:;]/,
    'ranges or indexes from the end' => qr/\[\s*\^|\[[^\[\]\n]*\.\./,
    '??=' => qr/\?\?=/,
    'using declarations' => qr/\busing\s+[\w.<>]+\s+\w+\s*=/,
    'global usings' => qr/\bglobal\s+using\b/,
    'newer patterns' => qr/\b(?:is|case)\s+(?:not\b|[<>{(\[]|[^;:)\n]*\s(?:or|and)\s)|\bcase\s+[\w.<>]+\s+\w+\s*(?::|when\b)/,
    'init or required members' => qr/\binit\s*[;{]|\brequired\s+[\w<>\[\]?]+\s+\w/,
    'deconstruction' => qr/\bvar\s*\(|\bforeach\s*\(\s*\(|[;{}]\s*\(\w+\s+\w+\s*,[^()]*\)\s*=/,
    'static lambdas' => qr/\bstatic\s+(?:\w+|\([^()]*\))\s*=>/,
);
my $library = qr/\b(?:PriorityQueue|U?Int128|BitOperations|BigInteger|Numerics|Immutable|Json|DateOnly
    |TimeOnly|OperatingSystem|PeriodicTimer|UnreachableException|Shared|Chunk|Order|OrderDescending
    |MaxBy|MinBy|DistinctBy|Index|Log2|IsPow2|PopCount|TrailingZeroCount|TrimEntries|ThrowIf\w+
    |GetElapsedTime|ReplaceLineEndings|Nanoseconds|Total(?:Micro|Nano)seconds|IsAscii\w*|Http)\b/x;

# With a brace missing, any method looks like a local function.
sub is_balanced { return $_[0] =~ s/$block//gr !~ /[{}]/ }

sub has_top_level {
    my $outside = $_[0] =~ s/$block/{}/gr;
    $outside =~ s/\b(?:using|namespace)\s[^;({]*;|\[\w+:.*\]//g;
    return $outside =~ /\A\s*(?!(?:using|namespace|public|internal|class|delegate|record)\b)
        (?![\w\s]*\b(?:class|record|delegate)\b)\w[^{};]*(?:[=(][^{};]*[;{]|\s\w+\s*;)/x
        && $outside !~ /\A\s*(?:import|package|Using)\b/;
}

sub find_feature {
    my ($text) = @_;
    my $code = mask($text);
    return unless is_balanced($code);
    return 'top-level statements' if has_top_level($code);
    return 'local functions' if grep { $_->{is_local} && @{$_->{inside}} } methods($code);
    for (my $i = 0; $i < @syntax; $i += 2) {
        return $syntax[$i] if $code =~ $syntax[$i + 1];
    }
    return $text =~ /"""\s*\n|\@\$"/ ? 'newer kinds of string' : ();
}

sub find_in_errors {
    return 'nullable annotations' if $errors =~ /error CS0453.*Nullable/;
    return "$1 from a newer library"
        if $errors =~ /error CS(?:0103|0117|0234|0246|1061):.*(?:name|for) `($library)'/;
    return 'a newer form of a library method'
        if $errors =~ /error CS(?:0305|0308|1501|1502).*\b(?:Enum\.\w+|(?:First|Last)OrDefault|Zip)\b/;
    return $errors =~ /error CS(?:058[49]|1644|8\d{3})|Unhandled Exception/ ? 'a feature that the judge cannot name' : ();
}

my ($feature) = ((map { find_feature($_) } @texts), find_in_errors());
print "newer C#: $feature\n" if $feature;
