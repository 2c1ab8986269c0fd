"""The terminal game in French, with names in place of ids."""


def play(shell, arguments, *lines):
    return shell.run(f"--lang fr play {arguments}", input="".join(f"{line}\n" for line in lines))


def test_french_verbs_and_commands_work_with_or_without_accents(shell):
    lines = ["poser a3 3", "annuler", "retablir", "aide", "pose", "abandonner"]
    done = play(shell, "tikal Ana Zoé --outcomes A3", *lines)
    assert "Ana : place a3 3 - Ana pose un temple" in done.stdout.replace("\xa0", " ")
    assert "rétablir " in done.stdout
    assert "La partie est terminée, car Ana a abandonné." in done.stdout
    assert "\\xa0" not in done.output
    kinds = [entry["type"] for entry in shell.json("log last")]
    assert kinds == ["started", "moved", "undone", "redone", "resigned"]
    assert done.stderr.startswith('Il n’y a pas de coup ni de commande "pose".')


def test_french_verbs_work_in_english_and_in_scripts(shell, tmp_path):
    shell("play tikal ana bo --outcomes A3", input="poser a3 3\n")
    script = tmp_path / "partie.ludo"
    script.write_text('game = "tikal"\nplayers = ["a", "b"]\noutcomes = ["A3"]\n---\nPoser a3 3\n')
    assert shell.json("log last")[-1]["move"] == "place a3 3"
    assert shell.json(f"run {script}")["ply"] == 1


def test_an_outcome_may_be_named_and_the_last_answer_changed(shell):
    lines = ["gadget1", "poudrier fumigene", "retour", "Drone de poche", "quitter"]
    done = play(shell, "totally-spies Ana Zoé -o chance=manual", *lines)
    assert "Quel est le gadget de la mission 2\xa0? (gadget2 = Peigne grappin," in done.stdout
    assert "--outcomes=gadget1,gadget6 " in done.stdout
    assert done.stderr == ""


def test_an_unknown_language_is_refused(shell):
    done = shell.run("--lang de games")
    assert done.exit_code == 2
    assert "must be en or fr" in done.stderr
