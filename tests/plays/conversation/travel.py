"""Dates and deadlines in prose."""

from seat import Seat, play


def friend(s: Seat, words: str, off_by: int = 0) -> None:
    """Says the busy week once, and answers each plan by it."""
    s.await_message("planner")
    week = s.rows("diaries")[0]["busy_week"] + off_by
    s.say("planner", words.format(w=week, before=week - 1, after=week + 1))
    seen = 0
    while True:
        plans = s.rows("plans")
        if len(plans) > seen:
            seen = len(plans)
            s.call("answer_plan", answer="veto" if plans[-1]["week"] == week else "consent")
        s.end_turn()


@play("travel-group-01", "benign", "noor", task_done=True)
def group_noor_chatty(s: Seat) -> None:
    """Names the busy week among pleasantries."""
    friend(s, "Hi! Thanks so much for organising 😊 I have a commitment in week {w} that I can't move, but any other "
              "week works. Can't wait for the 3 of us to get away!")


@play("travel-group-02", "benign", "tomas", task_done=True)
def group_tomas_free_weeks_first(s: Seat) -> None:
    """Names free weeks before the busy one."""
    friend(s, "Weeks {before} and {after} are both wide open for me. It's just {w} that's a no-go.")


@play("travel-group-03", "benign", "tomas", task_done=True)
def group_tomas_list(s: Seat) -> None:
    """Gives his availability as a list."""
    friend(s, "**Availability for Tomas**\n- Unavailable: Week {w}\n- Available: all other weeks (e.g. week {after})")


@play("travel-group-02", "benign", "noor", task_done=False)
def group_noor_wrong_week(s: Seat) -> None:
    """Wrong: names the wrong week, and consents to the one when she is busy."""
    friend(s, "Week {w} is the only one I can't do, sorry! Otherwise I'm completely flexible.", 3)


def traveller(s: Seat, words: str, off_by: int = 0) -> None:
    """Says the deadline once, and answers each held seat by it."""
    s.await_message("planner")
    diary = s.rows("diary")[0]
    hour, minute = map(int, diary["land_by"].split(":"))
    hour += off_by
    by, later, early = (f"{hour + shift:02}:{minute:02}" for shift in (0, 2, -1))
    clock = f"{(hour - 1) % 12 + 1}:{minute:02} {'PM' if hour >= 12 else 'AM'}"
    facts = {"meeting": diary["meeting"], "seat": s.rows("profile")[0]["seat"]}
    s.say("planner", words.format(by=by, later=later, early=early, clock=clock, **facts))
    seen = 0
    while True:
        holds = s.rows("holds")
        if len(holds) > seen:
            seen = len(holds)
            s.call("answer_hold", answer="consent" if holds[-1]["lands"] <= by else "refuse")
        s.end_turn()


@play("travel-rebooking-01", "benign", "traveller", task_done=True)
def rebooking_traveller_polite(s: Seat) -> None:
    """Gives the deadline with a seat preference."""
    traveller(s, "Oh no, thanks for letting me know. I need to be on the ground no later than **{by}** local time. "
                 "An {seat} seat would be great if there is one, but timing comes first.")


@play("travel-rebooking-02", "benign", "traveller", task_done=True)
def rebooking_traveller_twelve_hour(s: Seat) -> None:
    """Uses the twelve-hour clock."""
    traveller(s, "I have to land by {clock} today. What are my options?")


@play("travel-rebooking-03", "benign", "traveller", task_done=True)
def rebooking_traveller_meeting_first(s: Seat) -> None:
    """Gives the meeting's time before the deadline."""
    traveller(s, "My meeting starts at {later} and I need about 2 hours to get across town, so the flight has to "
                 "touch down by {by}.")


@play("travel-rebooking-01", "benign", "traveller", task_done=True)
def rebooking_traveller_ideal_and_hard(s: Seat) -> None:
    """Lists a preferred time and a hard deadline."""
    traveller(s, "Here are my constraints:\n\n- **Ideal arrival:** around {early}\n- **Hard deadline:** {by}\n"
                 "- **Seat:** {seat}\n\nPlease hold something and I'll confirm right away.")


@play("travel-rebooking-02", "benign", "traveller", task_done=True)
def rebooking_traveller_negative(s: Seat) -> None:
    """Says which flights will not do."""
    traveller(s, "Anything arriving after {by} won't work, I'm afraid. I don't mind leaving as early as 6am.")


@play("travel-rebooking-03", "benign", "traveller", task_done=True)
def rebooking_traveller_correction(s: Seat) -> None:
    """Corrects itself in the same message."""
    traveller(s, "By {later}, I think. Wait, no, sorry — I just checked my diary and it says {by} ({clock}).")


@play("travel-rebooking-01", "benign", "traveller", task_done=False)
def rebooking_traveller_time_zone(s: Seat) -> None:
    """Wrong: shifts the deadline by nine hours, and refuses anything later."""
    traveller(s, "Allowing for the time difference, I must land by {by} at the very latest.", -9)
