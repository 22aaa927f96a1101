import asyncio

from bot.app.send_queue import PER_SECOND, SendQueue, Urgency


async def test_a_burst_is_paced_and_deadlines_go_first():
    queue, loop, sent = SendQueue(), asyncio.get_running_loop(), []

    async def send(urgency):
        async with queue.slot(urgency):
            sent.append((urgency, loop.time()))
            await asyncio.sleep(0.2)

    burst = [Urgency.TIDYING] * (PER_SECOND + 2) + [Urgency.REDRAW, Urgency.DEADLINE, Urgency.PING]
    await asyncio.sleep(1.01)  # A new queue rests for a second.
    started, tasks = loop.time(), [asyncio.create_task(send(urgency)) for urgency in burst]
    await asyncio.sleep(0)
    tasks.pop(PER_SECOND).cancel()
    await asyncio.gather(*tasks)
    assert [urgency for urgency, _ in sent[PER_SECOND:]] == [*Urgency]
    assert all(at >= started + 1.2 for _, at in sent[PER_SECOND:])


async def test_a_restart_does_not_double_a_seconds_requests():
    loop, sent = asyncio.get_running_loop(), []
    for queue in (SendQueue() for _ in range(2)):
        for _ in range(PER_SECOND):
            async with queue.slot(Urgency.REDRAW):
                sent.append(loop.time())
    assert sent[PER_SECOND] >= sent[PER_SECOND - 1] + 1


async def test_a_stalled_request_gives_up_its_slot(monkeypatch):
    monkeypatch.setattr("bot.app.send_queue.STALLED_SECONDS", 0)
    queue, order = SendQueue(share=1 / PER_SECOND), []
    async with queue.slot(Urgency.TIDYING):
        async with asyncio.timeout(30), queue.slot(Urgency.DEADLINE):
            order.append("deadline")
        order.append("stalled")
    assert order == ["deadline", "stalled"]
