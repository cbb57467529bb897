# A Power Grid bot that speaks lines of JSON. Print anything else to STDERR.
use strict;
use warnings;
use JSON::PP;
use List::Util qw(sum0);

$| = 1;       # flush every reply
my %plant;    # by number, from Start

sub capacity { sum0 map { $plant{$_}{powers} } @{ $_[0]{plants} } }

# The best plant on offer at its lowest price, once the cities catch up with the plants.
sub offer {
    my ($options, $me) = @_;
    my ($lot) = sort { $plant{ $b->{plant} }{powers} <=> $plant{ $a->{plant} }{powers} } @{ $options->{lots} };
    return if !$lot || capacity($me) > @{ $me->{cities} } + 1;
    return { offer => { plant => $lot->{plant}, bid => $lot->{min_bid} } };
}

# Fuel for one run of each plant, biggest first: what is held, and then the cheapest for sale.
sub buy {
    my ($options, $me) = @_;
    my %prices = map { $_->{fuel} => $_->{prices} } @{ $options->{prices} };
    my ($money, $held, %bought) = ($options->{money}, $me->{fuel});
    for my $plant (map { $plant{$_} } reverse @{ $me->{plants} }) {
        for (1 .. $plant->{burns}) {
            my @fuels = @{ $plant->{fuels} };
            if (my ($spare) = grep { $held->{$_} } @fuels) { $held->{$spare}--; next }
            my ($fuel) = sort { $prices{$a}[0] <=> $prices{$b}[0] } grep { @{ $prices{$_} } } @fuels;
            last if !$fuel || $prices{$fuel}[0] > $money;
            $money -= shift @{ $prices{$fuel} };
            $bought{$fuel}++;
        }
    }
    return { buy => { fuel => \%bought } };
}

# The cheapest cities that the plants can power. With no city yet, only the first price holds.
sub build {
    my ($options, $me) = @_;
    my $wanted = @{ $me->{cities} } ? capacity($me) - @{ $me->{cities} } : 1;
    my ($money, @cities) = $options->{money};
    for my $site (@{ $options->{sites} }) {
        last if @cities >= $wanted || @cities >= $options->{max_cities} || $site->{cost} > $money;
        $money -= $site->{cost};
        push @cities, $site->{city};
    }
    return { build => { cities => \@cities } };
}

my %strategy = (offer => \&offer, buy => \&buy, build => \&build, power => sub { +{ power => $_[0]{runs}[0]{move} } });
while (my $line = <STDIN>) {
    my $request = decode_json($line);
    %plant = map { $_->{number} => $_ } @{ $request->{start}{rules}{plants} } if $request->{start};
    my $ask = $request->{decide} or print("{}\n"), next;
    my ($kind, $options) = %{ $ask->{options} };
    my $move = $strategy{$kind} && $strategy{$kind}->($options, $ask->{view}{players}[ $ask->{view}{seat} ]);
    print encode_json({ %$ask{qw(game_id decision_id)}, move => $move || $ask->{default_move} }), "\n";
}
