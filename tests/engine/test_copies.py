"""`State.copy` shares nothing that can change, however the types are nested."""

from msgspec import Struct, defstruct

from ludocore.engine import Deck, State


class Node(Struct):
    marks: set[int]
    below: list["Node"] = []


class Leaf(Node):
    notes: list[str] = []


Odd = defstruct("Odd", [("class", list[int]), ("größe", dict[str, list[int]])])


class Nest(State, kw_only=True):
    grid: list[list[dict[str, list[int]]]]
    decks: dict[str, list[Deck]]
    tree: Node
    odd: Odd


def nest():
    return Nest(
        players=("ana",),
        grid=[[{"a": [1]}]],
        decks={"ana": [Deck(["ace", "king"])]},
        tree=Node({1}, [Leaf({2}, notes=["kept"])]),
        odd=Odd([1], {"a": [1]}),
    )


def test_changing_a_copy_leaves_the_original_as_it_was():
    twin = (state := nest()).copy()
    assert twin == state
    twin.grid[0][0]["a"].append(2)
    twin.decks["ana"][0].remove("ace")
    twin.tree.below[0].marks.add(3)
    twin.tree.below[0].notes.clear()
    getattr(twin.odd, "class").clear()
    twin.odd.größe["a"].clear()
    assert state == nest() != twin
