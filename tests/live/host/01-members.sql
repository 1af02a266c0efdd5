-- Source members, and the overrides that reach them.

create table cl.members (
    library text, file text, member text, type text, lines text[] default '{}',
    text text default '', updated timestamp default '2024-01-15 10:30:00', ccsid int default 37,
    primary key (library, file, member)
);

-- The name of a library in cl.members, where each job has its own QTEMP.
create function cl.library(name text) returns text language sql as $$
    select case name when 'QTEMP' then name || pg_backend_pid() else name end
$$;

create view qsys2.syspartitionstat as
select library as table_schema, file as table_name, member as table_partition,
    library as system_table_schema, file as system_table_name, member as system_table_member,
    type as source_type, text as partition_text, cardinality(lines) as number_rows,
    updated as create_timestamp, updated as last_change_timestamp, updated as last_source_update_timestamp
from cl.members;

create function cl.add_line() returns trigger language plpgsql as $$
begin
    update cl.members set lines = lines || new.srcdta where array[library, file, member] = tg_argv[0:2];
    return new;
end $$;

-- A view in pg_temp hides any other file of its name. Its rows come backwards, so that only RRN
-- orders them, and in hex if the CCSID is 65535.
create procedure cl.ovrdbf(cmd text) language plpgsql as $$
declare
    name text := lower(cl.value(cmd, 'FILE'));
    target text[] := string_to_array(cl.value(cmd, 'TOFILE'), '/');
    key text[] := array[cl.library(target[1]), target[2], cl.value(cmd, 'MBR')];
begin
    execute format('drop view if exists pg_temp.%I', name);
    if not exists (select from cl.members where (library, file, member) = (key[1], key[2], key[3])) then
        -- The override stands, and the query fails.
        return;
    end if;
    execute format($view$
        create temp view %I as
        select (rrn %% 10000)::numeric(6, 2) as srcseq, 0 as srcdat, rrn, line as converted,
            case ccsid when 65535 then encode(convert_to(line, 'UTF8'), 'hex') else line || '   ' end as srcdta
        from cl.members, unnest(lines) with ordinality as lines (line, rrn)
        where (library, file, member) = (%L, %L, %L) order by rrn desc
    $view$, name, key[1], key[2], key[3]);
    execute format('create trigger add_line instead of insert on pg_temp.%I for each row execute function cl.add_line(%L, %L, %L)',
        name, key[1], key[2], key[3]);
end $$;

create procedure cl.dltovr(cmd text) language plpgsql as $$
declare
    name text;
begin
    for name in select relname from pg_class where relnamespace = pg_my_temp_schema() and relkind = 'v'
        and cl.value(cmd, 'FILE') in ('*ALL', upper(relname))
    loop
        execute format('drop view pg_temp.%I', name);
    end loop;
end $$;

-- The part of SYSCOLUMNS that tells of source files.
create view cl.source_columns as
select distinct library as table_schema, file as system_table_name, 'SRCDTA' as column_name, ccsid, 100 as length
from cl.members;
