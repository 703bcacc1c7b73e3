CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.boards (
    id character varying(24) NOT NULL,
    owner character varying(64) NOT NULL,
    created_at double precision NOT NULL,
    board text NOT NULL
);
CREATE TABLE public.entries (
    table_id character varying(24) NOT NULL,
    version integer NOT NULL,
    entry text NOT NULL
);
CREATE TABLE public.households (
    owner character varying(64) NOT NULL,
    players text NOT NULL
);
CREATE TABLE public.listings (
    table_id character varying(24) NOT NULL,
    owner character varying(64) NOT NULL
);
CREATE TABLE public.presence (
    table_id character varying(24) NOT NULL,
    process character varying(24) NOT NULL,
    seats character varying(5) NOT NULL,
    since double precision NOT NULL,
    until double precision NOT NULL
);
CREATE TABLE public.results (
    owner character varying(64) NOT NULL,
    table_id character varying(24) NOT NULL,
    result text NOT NULL,
    is_final boolean NOT NULL
);
CREATE TABLE public.tables (
    id character varying(24) NOT NULL,
    version integer NOT NULL,
    updated_at double precision NOT NULL,
    due_at double precision,
    summary text NOT NULL
);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.boards
    ADD CONSTRAINT boards_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (table_id, version);
ALTER TABLE ONLY public.households
    ADD CONSTRAINT households_pkey PRIMARY KEY (owner);
ALTER TABLE ONLY public.listings
    ADD CONSTRAINT listings_pkey PRIMARY KEY (table_id, owner);
ALTER TABLE ONLY public.presence
    ADD CONSTRAINT presence_pkey PRIMARY KEY (table_id, process);
ALTER TABLE ONLY public.results
    ADD CONSTRAINT results_pkey PRIMARY KEY (owner, table_id);
ALTER TABLE ONLY public.tables
    ADD CONSTRAINT tables_pkey PRIMARY KEY (id);
CREATE INDEX boards_owner ON public.boards USING btree (owner);
CREATE INDEX listings_owner ON public.listings USING btree (owner);
CREATE INDEX tables_due ON public.tables USING btree (due_at) WHERE (due_at IS NOT NULL);
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_table_id_fkey FOREIGN KEY (table_id) REFERENCES public.tables(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.listings
    ADD CONSTRAINT listings_table_id_fkey FOREIGN KEY (table_id) REFERENCES public.tables(id) ON DELETE CASCADE;
