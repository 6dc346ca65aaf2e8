#!/usr/bin/perl
# Bingo: after each draw, rescan every board that is still in play.
use strict;
use warnings;
use List::Util qw(all any sum0);

my $text = do { local $/; <> };
$text =~ tr/\r//d;
my ($header, @blocks) = grep { /\d/ } split /\n\s*\n/, $text;
my @boards = map { [ map { [ split ' ' ] } grep { /\d/ } split /\n/ ] } @blocks;
my (%called, @scores);

sub has_won {
    my ($board) = @_;
    return 1 if any { all { $called{$_} } @$_ } @$board;
    for my $col (0 .. $#{ $board->[0] }) {
        return 1 if all { $called{ $_->[$col] } } @$board;
    }
    return 0;
}

for my $number ($header =~ /\d+/g) {
    $called{$number} = 1;
    my @playing;
    for my $board (@boards) {
        if (has_won($board)) {
            push @scores, $number * sum0(grep { !$called{$_} } map { @$_ } @$board);
        }
        else {
            push @playing, $board;
        }
    }
    @boards = @playing;
}

print "The first board to win scores $scores[0] and the last scores $scores[-1].\n";
