import discord
import pytest

from tests.support.tournaments import announcements, started, win

NONE = discord.Permissions.none()


@pytest.fixture
async def prize(hall):
    """Below the role of Rho, who may manage roles."""
    hall.rho = hall.member("Rho", manage_roles=True)
    role = hall.guild.create_role("Champion", permissions=NONE)
    await change(hall, hall.guild.roles["Rho"], position=3)
    await change(hall, role, position=2)
    return role


async def change(hall, role, **fields):
    hall.env.backend.edit_role(hall.guild.id, role.id, fields)
    await hall.env.settle()


def holders(hall, role):
    members = hall.env.backend.get_guild(hall.guild.id).members
    return [user_id for user_id, member in members.items() if role.id in member.role_ids]


async def crown(hall, prize, winner):
    await started(hall, [winner, hall.bob], by=hall.rho, role=prize, target=6)
    await win(hall, winner, hall.bob)


async def test_it_passes_from_champion_to_champion_and_leaves_whoever_is_forgotten(hall, prize):
    for winner in (hall.jeff, hall.jeff, hall.ann):
        await crown(hall, prize, winner)
        assert holders(hall, prize) == [winner.id] and prize.mention in announcements(hall)[-1]
    await hall.ann.press(await hall.ann.type("privacy forget"), "Forget me")
    assert holders(hall, prize) == []


async def test_a_role_that_must_not_be_a_prize_is_refused(hall, prize):
    async def opening(role, by=hall.rho):
        await hall.env.settle()
        return await by.type("tournament open", game="pig", role=role)

    assert (await opening(prize, by=hall.admin)).refuses("Manage Roles")
    assert (await opening(hall.guild.default_role)).refuses("Everyone has")
    assert (await opening(hall.guild.roles["Mo"])).refuses("moderating permission")
    [bots] = [role for role in hall.guild.roles.values() if role.id == hall.guild.me.top_role.id]
    assert (await opening(bots)).refuses("belongs to a bot")
    await change(hall, prize, position=4)
    assert (await opening(prize)).refuses("above that one")
    await change(hall, prize, position=2)
    await change(hall, bots, position=1)
    assert (await opening(prize)).refuses("drag mine above it")
    await change(hall, bots, permissions=0)
    assert (await opening(prize)).refuses("I lack the Manage Roles")
    moderates = discord.PermissionOverwrite(manage_messages=True)
    hall.guild.create_text_channel("staff", overwrites={prize: moderates})
    assert (await opening(prize)).refuses("moderating permission")
    assert not hall.posts()


@pytest.mark.parametrize(
    ("role", "fields", "cause"),
    [
        ("Champion", {"permissions": discord.Permissions(ban_members=True).value}, "moderating"),
        ("Rho", {"permissions": 0}, "Manage Roles"),
        ("Rho", {"position": 1}, "above that one"),
    ],
)
async def test_all_is_checked_again_when_it_is_given(hall, prize, role, fields, cause):
    await started(hall, [hall.jeff, hall.ann], by=hall.rho, role=prize, target=6)
    await change(hall, hall.guild.roles[role], **fields)
    await win(hall, hall.jeff, hall.ann)
    [told] = announcements(hall)
    assert "Jeff wins" in told and "not given" in told and cause in told
    assert holders(hall, prize) == []


async def test_a_crowning_that_discord_holds_up_does_not_take_it_from_a_later_champion(hall, prize):
    hall.env.inject_error("PUT", f"/guilds/*/members/{hall.jeff.id}/*", status=503, times=None)
    await crown(hall, prize, hall.jeff)
    await crown(hall, prize, hall.ann)
    hall.recover()
    await hall.wait(40)
    assert holders(hall, prize) == [hall.ann.id] and len(announcements(hall)) == 2
