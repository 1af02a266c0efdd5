-- What no earlier script has made.

do $$ begin
    if to_regclass('qsys2.syscolumns') is null then
        create view qsys2.syscolumns as select * from cl.source_columns;
    end if;
end $$;
