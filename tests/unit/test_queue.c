/* The replies here stand in for the real ones at link time, so an exchange needs no connection. */
#include "support/testing.h"

#include "os/now.h"
#include "site/http/queue.h"

void exchange_wait(Exchange *exchange)
{
    exchange->is_waiting = true;
}

bool exchange_is_abandoned(const Exchange *exchange)
{
    return !exchange->is_waiting;
}

void reply_error(Exchange *exchange, unsigned status, const char *format, ...)
{
    (void)format;
    exchange->status = status;
}

void reply_closing(Exchange *exchange)
{
    exchange->status = MHD_HTTP_GONE;
}

void reply_abandoned(Exchange *exchange)
{
    exchange->status = MHD_HTTP_REQUEST_TIMEOUT;
}

static void list_no_games(void *owner, LiveGames *games)
{
    (void)owner, (void)games;
}

static bool needs_work(void *owner, Exchange *exchange)
{
    (void)owner, (void)exchange;
    return false;
}

static void start_endless_job(void *owner, Exchange *exchange)
{
    *(Exchange **)owner = exchange;
}

TEST(a_request_is_turned_away_before_a_proxy_would_give_up_on_it)
{
    uv_loop_t loop;
    uv_loop_init(&loop);
    Service service = {.loop = &loop, .source.list_live_games = list_no_games};
    Exchange *started = NULL;
    Queue *queue = queue_open(&(QueueRules){.service = &service,
                                            .most_waiting = 2,
                                            .most_running = 1,
                                            .refusal = "Busy.",
                                            .owner = (void *)&started,
                                            .answer_at_once = needs_work,
                                            .start = start_endless_job});
    Nanos now = monotonic_now();
    Exchange running = {.arrived = now - MINUTE};
    Exchange old = {.arrived = now - 21 * SECOND};
    Exchange recent = {.arrived = now + HOUR};
    queue_offer(queue, &running);
    queue_offer(queue, &old);
    queue_offer(queue, &recent);
    uv_run(&loop, UV_RUN_ONCE);
    assert_int_equal(old.status, MHD_HTTP_SERVICE_UNAVAILABLE);
    assert_int_equal(running.status + recent.status, 0);
    queue_finish(queue, 0);
    assert_ptr_equal(started, &recent);
    queue_close(queue);
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(uv_loop_close(&loop), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_request_is_turned_away_before_a_proxy_would_give_up_on_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
