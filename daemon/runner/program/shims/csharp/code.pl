# Reads C# text. The SDK's parser may not be installed, and Mono's does not know newer C#.
use strict;
use warnings;

my $string = qr/"{3,}.*?"{3,} | \$?\@\$?"(?:[^"]|"")*+" | \$"(?:\{\{|\{[^{}\n]*\}|\\.|[^"\n])*+"
    | "(?:\\.|[^"\n])*+" | '(?:\\.[^'\n]{0,5}|[^'\n]{1,4})'/sx;
my $word = qr/[\w\x80-\xff]++/;
my $round = qr/(\((?:[^(){};]++|(?-1))*+\))/;
my $statement = qr/^(?:if|for|foreach|while|switch|catch|using|lock|fixed|when|new|else|do|return
    |await|class|struct|record|namespace|static|public|private|operator|is|case)$/x;

sub read_file {
    open my $file, '<', $_[0] or die "$_[0]: $!\n";
    local $/;
    return scalar <$file>;
}

# The text with blanks for comments, directives and the insides of strings.
sub mask {
    return $_[0] =~ s{(//[^\n]*|/\*.*?\*/|^[ \t]*\#[^\n]*)|$string}{
        my ($is_comment, $blank) = (defined $1, $& =~ tr/\n/ /cr);
        $is_comment ? $blank : '"' . substr($blank, 1, -1) . '"'
    }gesmr;
}

# What a heading declares, as {kind, name, ...}, given the code that stands before "{" or "=>".
sub declared {
    my ($head) = @_;
    return {kind => 'namespace'} if $head =~ /\bnamespace\b/;
    $head =~ s/\bwhere\s+\w+\s*:.*//s;
    return {kind => 'class', name => $1}
        if $head =~ /\b(?:record\s+)?(?:class|struct|interface|enum|record)\s+($word)/;
    return {kind => 'block'} if length $head > 2000 || $head =~ s/$round//gr =~ /=/
        || $head !~ /($word|[>\]?)])\s+($word)\s*(?:<[\w\s,]*>\s*)?$round\s*\z/;
    my ($before, $name) = ($1, $2);
    my $method = {kind => 'method', name => $name, at => $-[2], signature => [$-[3], $+[3]]};
    return $before =~ $statement || $name =~ $statement ? {kind => 'block'} : $method;
}

# The methods and local functions in masked code. Each has offsets, and lists what it is `inside`.
sub methods {
    my ($code) = @_;
    my ($start, @open, @methods) = (0);
    while ($code =~ /[{};]|=>/g) {
        my ($mark, $at, $after) = ($&, $-[0], $+[0]);
        if ($mark eq '{' || $mark eq '=>') {
            my $new = declared(substr $code, $start, $at - $start);
            @$new{qw(start is_arrow)} = ($start, $mark eq '=>');
            if ($new->{kind} eq 'method') {
                $new->{inside} = [grep { $_->{name} } @open];
                $new->{is_local} = !@open || $open[-1]{kind} ne 'class';
                push @methods, $new;
            }
            push @open, $new if $mark eq '{' || $new->{kind} eq 'method';
        } elsif (@open && ($mark eq '}' || $open[-1]{is_arrow})) {
            (pop @open)->{end} = $at;
        }
        $start = $after;
    }
    return @methods;
}

1;
