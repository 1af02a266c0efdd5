-- Spooled files.

create table cl.spooled (
    name text, lines text[], user_data text default '', user_name text default upper(current_user),
    job text default lpad((pg_backend_pid() % 1000000)::text, 6, '0') || '/QUSER/QZDASOINIT',
    number serial, created timestamp default clock_timestamp()
);

create view qsys2.output_queue_entries_basic as
select name as spooled_file_name, job as job_name, number as file_number, user_name, user_data, created as create_timestamp
from cl.spooled;

create function qsys2.spooled_file_info(user_name text default '*CURRENT', job_name text default '*ALL')
returns table (spooled_file_name text, qualified_job_name text, spooled_file_number int, user_data text, creation_timestamp timestamp)
language sql as $$
    select name, job, number, user_data, created from cl.spooled
    where spooled.user_name = replace($1, '*CURRENT', upper(current_user)) and $2 in ('*ALL', job)
$$;

create function systools.spooled_file_data(job_name text, spooled_file_name text, spooled_file_number text default '*LAST')
returns table (ordinal_position bigint, spooled_data text) language sql as $$
    select position, line from unnest((
        select lines from cl.spooled
        where job = case $1 when '*' then lpad((pg_backend_pid() % 1000000)::text, 6, '0') || '/QUSER/QZDASOINIT' else $1 end
            and name = $2 and $3 in ('*LAST', number::text)
        order by number desc limit 1
    )) with ordinality as lines (line, position)
$$;

create procedure cl.dsplibl(cmd text) language sql as $$
    insert into cl.spooled (name, lines) values ('QPRTLIBL', upper(cl.library_list()::text)::text[])
$$;
