"""Links that release 0.1.0 made still lead where they did, and new rules get links too."""

from playwright.sync_api import expect

RULES = "coins=5&fakes=0-1&weight=light&goal=which&spare=1&lies=1&pan_limit=2&fixed=1&weighings=6"
SEARCH = "coins=4&method=search&minimize=average&time_limit=9&seed=3&go=1"
RELEASED = {
    "#solve?coins=12&path=lb": ("#walk-title", "Weighing 3 of at most 3"),
    f"#solve?{RULES}": ("#sentence", "at most 2 coins. Up to 1 outcome may be wrong. All weigh"),
    f"#solve?{SEARCH}": ("#solve-verdict", "that average is optimal"),
    "#solve?gallery=medals&go=1": ("#solve-verdict", "2 weighings suffice"),
    "#solve?file=coins+%3D+9%0Alight+%3D+1": ("#sentence", "Among 9 coins"),
    "#play?budget=3&moves=1-4v5-8l_1.2.5v3.4.6b&aid=1": ("#aid", "7 is light or 8 is light"),
    "#play?budget=3&hidden=1&left=1.2&right=3.4": ("#play-balance .pan-labels", "1 2"),
    "#play?coins=3&budget=2&moves=1v2l_1v3l&answer=1+heavy": ("#play-title", "Solved"),
    "#play?coins=3&fixed=1&budget=2&moves=1v2": ("#play-title", "Plan weighing 2 of 2"),
    "#play?coins=3&budget=2&moves=1v2l&ended=1": ("#play-title", "Not this time"),
    "#demo?fake=F&way=light": ("#demo", "F is light"),
    "#check?coins=3&kind=log&checked=1&text=1+%3E+2%0A1+%3E+3": ("#check-result", "1 is heavy"),
}


def test_released_links(visit):
    page = visit()
    for link, (place, words) in RELEASED.items():
        page.evaluate("link => { location.hash = link }", link)
        expect(page.locator(place)).to_contain_text(words)


def test_the_level_scale_and_the_goal_all_equal(visit):
    page = visit("#solve?coins=4&fakes=0-4&weight=heavy", refusals=True)
    page.get_by_role("button", name="Options").click()
    page.get_by_label("Fakes", exact=True).fill("5")
    expect(page.get_by_label("Fakes", exact=True)).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Fakes", exact=True).fill("0-4")
    page.locator("[name=goal]").select_option("all-equal")
    page.locator("[name=scale]").select_option("level")
    expect(page.locator("#sentence")).to_contain_text("only whether the pans balance. Say whether")
    page.get_by_role("button", name="Solve", exact=True).click()
    expect(page.locator("#walk-outcomes button")).to_have_count(2)
    page.locator("#walk").get_by_role("button", name="Tilted").click()
    expect(page.locator("#walk-answer")).to_contain_text("not all are equal")
    rules = "coins=4&fakes=0-4&weight=heavy&goal=all-equal&scale=level"
    page.evaluate("link => { location.hash = link }", f"#play?{rules}&budget=1&moves=1v2t")
    expect(page.locator("#play-title")).to_have_text("The pans do not balance.")
    page.get_by_role("button", name="not all are equal").click()
    page.locator("#answer-text").press("Enter")
    expect(page.locator("#play-title")).to_have_text("Solved")
