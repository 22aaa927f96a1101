import asyncio

from bot.workers.turns import STILL_WORKING, TOO_BUSY, Turns


async def test_one_job_to_a_person_in_the_order_of_asking():
    turns, steps = Turns(at_once=1, most_people=3), []

    async def job(user_id):
        async with turns.take(user_id):
            steps.append(user_id)
            await asyncio.sleep(0)
            steps.append(user_id)

    results = await asyncio.gather(*map(job, (1, 1, 2, 3, 4)), return_exceptions=True)
    assert [each and each.reason for each in results] == [None, STILL_WORKING, None, None, TOO_BUSY]
    await job(1)
    assert steps == [1, 1, 2, 2, 3, 3, 1, 1]
