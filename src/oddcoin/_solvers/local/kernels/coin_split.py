"""Looks for one even weighing of listed cases, by moving one coin at a time.

For each live coin and each side, a table holds what the coin's cases would add to the outcomes
l and r. So a step can weigh up every possible move without touching a case. It takes the best,
or now and then a random one, and the coin that moved must then rest for a few steps.
"""

from oddcoin._compiled.jit import Ints, Longs, helper
from oddcoin._solvers.local.kernels.chance import advance, below

# A case is a row: the lies left, its tilt, and then its fakes as in the ends of a flat tree.
LIES, TILT, FAKES = 0, 1, 2
# A coin may be a bundle of several. From this bit up, a fake then counts the others in its bundle.
AMOUNT_BIT = 25

# A coin is a row: its sums on the sides -1 (right), 0 (off) and 1 (left), and then these.
SIDE, BEST_SIDE, FIRST_LINK, RESTS_UNTIL, SEEN_IN, SIZE = 3, 4, 5, 6, 7, 8
COIN_CELLS = 9

_LOW = 0xFFFFFFFF
_KICK = 8  # one step in this many is random


@helper
def _packed(tilt: int) -> int:
    """The loads of l and r share one integer, so that one addition serves both."""
    return ((tilt > 0) << 32) + (tilt < 0)


@helper
def _coin_of(fake: int) -> int:
    return abs(fake) & (1 << AMOUNT_BIT) - 1


@helper
def _offset_of(fake: int) -> int:
    amount = 1 + (abs(fake) >> AMOUNT_BIT)
    return amount if fake > 0 else -amount


@helper
def _add_case(coins: Longs, fake: int, tilt: int, weight: int) -> None:
    """Enter a case in the sums of one of its fakes."""
    coin, offset = _coin_of(fake), _offset_of(fake)
    rest = tilt - coins[coin, SIDE] * offset
    coins[coin, 0] += weight * _packed(rest - offset)
    coins[coin, 1] += weight * _packed(rest)
    coins[coin, 2] += weight * _packed(rest + offset)


@helper
def _scatter(
    cases: Ints, weights: Longs, coins: Longs, live: Ints, links: Ints, limit: int, chance: int
) -> tuple[int, int, int, int, int]:
    """Place the live coins at random. Gives their number, the pans' sizes, the sums and chance."""
    count = left = right = sums = 0
    width = cases.shape[1] - FAKES
    coins[0, SEEN_IN] += 1
    for case in range(len(cases)):
        tilt = 0
        for slot in range(width):
            fake = cases[case, FAKES + slot]
            if fake == 0:
                break
            coin = _coin_of(fake)
            if coins[coin, SEEN_IN] != coins[0, SEEN_IN]:
                coins[coin, SEEN_IN] = coins[0, SEEN_IN]
                chance = advance(chance)
                side = below(chance, 3) - 1
                size = coins[coin, SIZE]
                side *= (left if side > 0 else right) + size <= limit
                left, right = left + size * (side > 0), right + size * (side < 0)
                coins[coin, 0] = coins[coin, 1] = coins[coin, 2] = coins[coin, RESTS_UNTIL] = 0
                coins[coin, SIDE], coins[coin, FIRST_LINK] = side, -1
                live[count] = coin
                count += 1
            links[case * width + slot] = coins[coin, FIRST_LINK]
            coins[coin, FIRST_LINK] = case << 6 | slot
            tilt += coins[coin, SIDE] * _offset_of(fake)
        cases[case, TILT] = tilt
        weight = weights[cases[case, LIES]]
        sums += weight * _packed(tilt)
        for slot in range(width):
            _add_case(coins, cases[case, FAKES + slot], tilt, weight)  # row 0 takes the padding
    return count, left, right, sums, chance


@helper
def _move(cases: Ints, weights: Longs, coins: Longs, links: Ints, coin: int, side: int) -> None:
    """Move a coin, and bring its cases and their other fakes up to date."""
    width = cases.shape[1] - FAKES
    shift, link = side - coins[coin, SIDE], coins[coin, FIRST_LINK]
    while link >= 0:
        case, own = link >> 6, link & 63
        before, weight = cases[case, TILT], weights[cases[case, LIES]]
        after = before + shift * _offset_of(cases[case, FAKES + own])
        cases[case, TILT] = after
        for slot in range(width):
            fake = cases[case, FAKES + slot]
            if slot != own and fake != 0:
                _add_case(coins, fake, before, -weight)
                _add_case(coins, fake, after, weight)
        link = links[case * width + own]
    coins[coin, SIDE] = side


@helper
def _unevenness(left: int, right: int, genuine: int, limit: int, unit: int) -> int:
    """By how many bundles of `unit` coins the pans miss being legal."""
    coins = max(abs(left - right) - genuine, 0) + max(left - limit, 0) + max(right - limit, 0)
    return (coins + unit - 1) // unit if unit > 1 else coins


@helper
def split_by_coin(
    cases: Ints,
    weights: Longs,
    total: int,
    aim: int,
    patience: int,
    stock: int,
    unit: int,
    limit: int,
    coins: Longs,
    live: Ints,
    links: Ints,
    stop: Longs,
    chance: int,
) -> tuple[int, int, int, int]:
    """Search until no outcome takes more than `aim` of the `total` weight, or patience ends.

    It also ends once `stop[0]` is set. There is a `stock` of coins in all, and those in no case
    are genuine. The best legal weighing stays in the coins' sides and the cases' tilts. Gives its
    largest load (`total` if there is none), the number of live coins, the work done, and chance.
    """
    count, left, right, sums, chance = _scatter(cases, weights, coins, live, links, limit, chance)
    genuine, penalty = stock, total // (2 * count) + 1
    for i in range(count):
        genuine -= coins[live[i], SIZE]
    best, step, steps = total, 0, patience * (4 + count)
    while True:
        up, down = sums >> 32, sums & _LOW
        largest = max(up, down, total - up - down)
        if largest < best and _unevenness(left, right, genuine, limit, unit) == 0:
            best = largest
            if best <= aim:
                break
            for i in range(count):
                coins[live[i], BEST_SIDE] = coins[live[i], SIDE]
        step += 1
        if step > steps or stop[0]:
            for i in range(count if best < total else 0):
                if coins[live[i], SIDE] != coins[live[i], BEST_SIDE]:
                    _move(cases, weights, coins, links, live[i], coins[live[i], BEST_SIDE])
            break
        chance = advance(chance)
        start = below(chance, count)
        chance = advance(chance)
        chosen, target = live[start], (coins[live[start], SIDE] + 2 + (chance >> 20 & 1)) % 3 - 1
        least = 1 << 62
        for i in range(start, start + count if below(chance, _KICK) else start):
            coin = live[i if i < count else i - count]
            if coins[coin, RESTS_UNTIL] > step:
                continue
            now, size = coins[coin, SIDE], coins[coin, SIZE]
            for side in (0 if now < 0 else -1, 0 if now > 0 else 1):
                moved = sums + coins[coin, side + 1] - coins[coin, now + 1]
                up, down = moved >> 32, moved & _LOW
                cost = max(up - aim, 0) + max(down - aim, 0) + max(total - up - down - aim, 0)
                more_left, more_right = (
                    size * ((side > 0) - (now > 0)),
                    size * ((side < 0) - (now < 0)),
                )
                cost += penalty * _unevenness(
                    left + more_left, right + more_right, genuine, limit, unit
                )
                if cost < least:
                    least, chosen, target = cost, coin, side
            if least == 0:
                break
        now, size = coins[chosen, SIDE], coins[chosen, SIZE]
        sums += coins[chosen, target + 1] - coins[chosen, now + 1]
        left += size * ((target > 0) - (now > 0))
        right += size * ((target < 0) - (now < 0))
        coins[chosen, RESTS_UNTIL] = step + 2 + (chance >> 24 & 3) * min(count, 8) // 8
        _move(cases, weights, coins, links, chosen, target)
    slots = len(cases) * (cases.shape[1] - FAKES)
    return best, count, slots + step * (count + 2 * slots // count), chance
