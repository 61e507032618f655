// Files that are no plain list of two ends give the graph that they hold, or name their layout.
#include <random>

#include "test/files/support.hpp"

namespace amil::test {
BOOST_FIXTURE_TEST_SUITE(layouts, file_fixture)

constexpr const char* kite = "ann>bob ann>cy bob>cy cy>di di>ed ed>bob";

// The kite's edges, with S for a source, T for a target, N for the row's number and K for its kind.
std::string kite_as(std::string text, std::string_view pattern) {
  const strings sources{"ann", "ann", "bob", "cy", "di", "ed"};
  const strings targets{"bob", "cy", "cy", "di", "ed", "bob"};
  for (std::size_t row = 0; row < sources.size(); ++row) {
    for (const char c : pattern) {
      text += c == 'S'   ? sources[row]
              : c == 'T' ? targets[row]
              : c == 'N' ? std::to_string(row + 1)
              : c == 'K' ? (row % 2 == 0 ? "likes" : "knows")
                         : std::string(1, c);
    }
    text += '\n';
  }
  return text;
}

// 3,000 random edges between 400 numbers, sorted by source, as `row` writes them.
std::string sorted_edges(const std::function<std::string(int, std::string, std::string)>& row) {
  std::mt19937 random(1);
  std::string text;
  for (int edge = 0; edge < 3000; ++edge) {
    text += row(edge, std::to_string(edge * 400 / 3000), std::to_string(random() % 400)) + '\n';
  }
  return text;
}

BOOST_AUTO_TEST_CASE(counters_kinds_and_times_are_no_ends) {
  for (const std::string& text :
       {kite_as("", "N S T"), kite_as("", "S\tK\tT"), kite_as("", "K,S,T"), kite_as("", "eN,K,S,T"),
        kite_as("", "S K T ."), kite_as("", "2024-05-0N,S,T"), kite_as("id,p1,p2\n", "N,S,T"),
        kite_as("Unnamed: 0,who,whom\n", "N,S,T"), kite_as("who,relation,whom\n", "S,K,T"),
        kite_as("subject,predicate,object\n", "S,K,T"), kite_as("\"x\" \"y\"\n", "\"N\" S T"),
        kite_as("from\tto\tkind\n", "N\tS\tT\tK"), kite_as("#key\tone\ttwo\n", "70N\tS\tT")}) {
    BOOST_TEST_CONTEXT(text) { BOOST_CHECK_EQUAL(arcs_of(read(text)), kite); }
  }
}

BOOST_AUTO_TEST_CASE(the_ends_of_a_long_sorted_file_are_found_from_all_its_rows) {
  const std::string plain =
      arcs_of(read(sorted_edges([](int, auto s, auto t) { return s + ' ' + t; })));
  BOOST_CHECK(plain == arcs_of(read(sorted_edges([](int edge, auto s, auto t) {
                return std::to_string(edge) + ' ' + s + ' ' + t;
              }))));
  CHECK_REFUSED(read(sorted_edges([](int edge, auto s, auto t) {
                  return s + ' ' + std::to_string(edge % 7) + ' ' + t;
                })),
                "--source-column 1 --target-column 3");
}

BOOST_AUTO_TEST_CASE(two_sided_ends_are_found_by_elimination) {
  const char* wanted = "u>tea v>rye w>tea x>fig y>oat z>jam";
  BOOST_CHECK_EQUAL(
      arcs_of(read("u buys tea\nv buys rye\nw buys tea\nx buys fig\ny buys oat\nz buys jam\n")),
      wanted);
  BOOST_CHECK_EQUAL(arcs_of(read("order,who,what\n1,u,tea\n2,u,rye\n3,v,tea\n4,w,fig\n")),
                    "u>tea u>rye v>tea w>fig");
}

BOOST_AUTO_TEST_CASE(names_find_the_ends_among_other_columns) {
  for (const std::string& text :
       {kite_as("user,item\n", "S,T"), kite_as("a.name, b.name\n", "S, T"),
        kite_as("id1,name1,id2,name2\n", "S,xS,T,xT"), kite_as("rating,users,items\n", "5,S,T"),
        kite_as("InvoiceNo,CustomerID,qty,StockCode\n", "7,S,N,T"),
        kite_as("user_id,user_name,item_id\n", "S,xS,T"), kite_as("user,friend,game\n", "S,T,gN"),
        kite_as("date,user,friend,game\n", "2024-05-0N,S,T,gN")}) {
    BOOST_TEST_CONTEXT(text) { BOOST_CHECK_EQUAL(arcs_of(read(text)), kite); }
  }
  CHECK_REFUSED(read(kite_as("author,school,paper\n", "S,K,pT")), "named like a user and an item");
  BOOST_CHECK(arcs_of(read(kite_as("who,what\n", "S1,T2"))).starts_with("ann1>bob2"));
  const auto printed = [](int edge, auto s, auto t) {
    return std::to_string(edge) + "  " + s + "  " + t;
  };
  BOOST_CHECK(arcs_of(read("  source  target\n" + sorted_edges(printed))) ==
              arcs_of(read(sorted_edges(printed))));
}

BOOST_AUTO_TEST_CASE(names_leave_alone_two_first_columns_that_make_a_graph) {
  const std::string sides = arcs_of(read(kite_as("from,to\n", "uS,vT")));
  for (const std::string& text :
       {kite_as("patient,doctor,drug\n", "uS,vT,K"), kite_as("user,group_name,posts\n", "uS,vT,7"),
        kite_as("order_id,product_id,customer_id\n", "uS,vT,wS"), kite_as("u,i,v\n", "uS,vT,7")}) {
    BOOST_TEST_CONTEXT(text) { BOOST_CHECK_EQUAL(arcs_of(read(text)), sides); }
  }
  BOOST_CHECK_EQUAL(arcs_of(read(kite_as("page,link,user,post\n", "S,T,uN,pN"))), kite);
}

BOOST_AUTO_TEST_CASE(a_first_row_with_a_weight_is_no_header) {
  BOOST_CHECK(arcs_of(read(kite_as("EGFR,KRAS,3\n", "S1,T1,2"))).starts_with("EGFR>KRAS:3 "));
  BOOST_CHECK(arcs_of(read(kite_as("user,post,3\n", "S,T,2"))).starts_with("user>post:3 "));
}

BOOST_AUTO_TEST_CASE(a_title_is_no_header_above_the_index_of_pandas) {
  BOOST_CHECK_EQUAL(arcs_of(read("My small ring\n0 3 5 x\n1 0 7 x\n2 1 9 x\n3 2 6 x\n")),
                    "0>3:5 1>0:7 2>1:9 3>2:6");
}

BOOST_AUTO_TEST_CASE(logs_and_rosters_may_repeat_their_pairs) {
  std::string calls = "from,to,seconds\n";
  std::string roster = "employee,manager,month\n";
  for (int i = 0; i < 72; ++i) {
    const std::string source = 'v' + std::to_string(i % 6);
    calls += source + ",v" + std::to_string(i / 12) + ',' + std::to_string(i % 7) + '\n';
    roster += source + ",m" + std::to_string(i % 2) + ",2024-0" + std::to_string(1 + i / 9) + '\n';
  }
  BOOST_CHECK_EQUAL(read(calls).ids.size(), 6U);
  BOOST_CHECK_EQUAL(read(roster).ids.size(), 8U);
  BOOST_CHECK_EQUAL(read("from,to\na,\"a, b\"\nb,\"a, b\"\n\"a, b\",c\n").ids.size(), 4U);
}

BOOST_AUTO_TEST_CASE(rows_that_are_no_edges_are_refused) {
  std::string melted = "from,to,Freq\n";
  std::string described;
  for (int i = 0; i < 36; ++i) {
    const std::string source = 'v' + std::to_string(i / 6);
    melted += source + ",v" + std::to_string(i % 6) + (i % 5 == 1 ? ",1\n" : ",0\n");
    described.append(source).append(",name ").append(source);
    described += ",item" + std::to_string(i % 7) + '\n';
  }
  CHECK_REFUSED(read(melted), "--weight-column 3");
  CHECK_REFUSED(read(described), "'column 2' seems to describe 'column 1'");
  CHECK_REFUSED(read("source,target\na,\"b, c\"\nb,\"['a', 'c']\"\nd,c\n"), "adjacency list");
  CHECK_REFUSED(read("who,tea,rye,fig,oat\nu,0,1,0,0\nv,2,0,1,0\nw,0,3,0,1\n"), "not square");
  BOOST_CHECK_EQUAL(read("source,target\n\"Doe, J\",\"Roe, R\"\nDoe,\"Doe, J\"\n").ids.size(), 3U);
  request.weight_column = "3";
  BOOST_CHECK(arcs_of(read(melted)).starts_with("v0>v0:0 v0>v1:1"));
}

BOOST_AUTO_TEST_CASE(a_vertex_is_not_torn_in_two_by_its_spelling) {
  const char* table = "id,x\n007,1\n100,2\n101,4\nAnn,3\n";
  CHECK_REFUSED(read("7 100\n100 101\n", table), "features:2: the id '007' has no edges");
  CHECK_REFUSED(read("101 100\n100 ann\n", table), "the edges' 'ann' has no row");
  BOOST_CHECK_EQUAL(read("from,to\nAnn\u00A0,100\n\u00A0101,Ann\n", table).ids.size(), 4U);
  BOOST_CHECK_EQUAL(read("7 007\n100 101\n", table).ids.size(), 5U);
}

BOOST_AUTO_TEST_CASE(trees_rings_and_stars_keep_their_first_two_columns) {
  for (const char* text :
       {"1 0 2\n2 0 1\n3 1 1\n4 1 3\n5 2 2\n6 2 1\n", "1 0 9\n2 1 4\n3 2 7\n4 3 5\n5 4 1\n0 5 3\n",
        "1 0 5\n2 0 6\n3 0 7\n4 0 8\n", "id,boss,pay\n1,0,70\n2,0,60\n3,1,40\n4,1,45\n",
        "1,0,a\n2,0,b\n3,1,a\n4,1,c\n"}) {
    BOOST_TEST_CONTEXT(text) { BOOST_CHECK(arcs_of(read(text)).starts_with("1>0")); }
  }
}

BOOST_AUTO_TEST_CASE(small_weights_of_a_star_or_path_are_no_ends) {
  for (const char* text : {"0 1 3\n0 2 5\n0 3 5\n0 4 2\n0 5 4\n0 6 1\n",
                           "0 1 3\n1 2 1\n2 3 5\n3 4 2\n4 5 6\n5 6 4\n"}) {
    BOOST_TEST_CONTEXT(text) { BOOST_CHECK(arcs_of(read(text)).starts_with("0>1:3")); }
  }
}

BOOST_AUTO_TEST_CASE(brackets_and_repeated_headers_make_no_vertices) {
  CHECK_REFUSED(read("(1, 2)\n(2, 3)\n"), "printed tuples");
  CHECK_REFUSED(read("['a', 'b'],\n['b', 'c']\n"), "printed tuples");
  CHECK_REFUSED(read("source,target\na,b\nsource,target\nb,c\n"), "comes again");
  CHECK_REFUSED(read("u v\n1 2\n2 3\nu v\n3 4\n"), "comes again");
  CHECK_REFUSED(read("from,to,kind\na,b,x\nfrom,to,kind\nb,c,x\n"), "comes again");
  BOOST_CHECK_EQUAL(arcs_of(read("(a),(b)\n(b),(c)\n")), "(a)>(b) (b)>(c)");
  BOOST_CHECK_EQUAL(arcs_of(read("source,target,kind\nsource,target,x\nsource,a,x\n")),
                    "source>target source>a");
}

BOOST_AUTO_TEST_CASE(a_list_of_hashtags_alone_is_no_comment) {
  for (const char* text : {"#a #b\n#b #c\n", "# tags that met\n#a\t#b\n#b\t#c\n", "#a,#b\n#b,#c\n",
                           "source,target\n#a,#b\n#b,#c\n"}) {
    BOOST_TEST_CONTEXT(text) { BOOST_CHECK_EQUAL(arcs_of(read(text)), "#a>#b #b>#c"); }
  }
}

BOOST_AUTO_TEST_CASE(a_square_block_of_numbers_is_a_matrix) {
  for (const char* text :
       {",a,b,c,d\na,0,2,0,0\nb,0,0,1,0\nc,3,0,0,0\nd,0,0,0,0\n",
        "name;a;b;c;d\na;;2,0;;\nb;;;1;\nc;3;;;\nd;;;;\n",
        "\"a\" \"b\" \"c\" \"d\"\n\"a\" 0 2 0 0\n\"b\" 0 0 1 0\n\"c\" 3 0 0 0\n\"d\" 0 0 0 0\n",
        ",a,b,c,d,\na,0,2,0,0,\nb,0,0,1,0,\nc,3,0,0,0,\nd,0,0,0,0,\n",
        "a,b,c,d\n0,2,0,0\n0,0,1,0\n3,0,0,0\n0,0,0,0\n",
        "a 0 2 0 0\nb 0 0 1 0\nc 3 0 0 0\nd 0 0 0 0\n"}) {
    BOOST_TEST_CONTEXT(text) {
      const auto data = read(text);
      BOOST_CHECK_EQUAL(arcs_of(data), "a>b:2 b>c:1 c>a:3");
      BOOST_CHECK_EQUAL(data.ids.size(), 4U);
    }
  }
  for (const char* text : {"0.0e+00 1.0e+00 0\n1 0 0\n0 0 0\n",
                           ",0,1,2\n0,0,1,0\n1,1,0,0\n2,0,0,0\n", "0,1,2\n0,1,0\n1,0,0\n0,0,0\n"}) {
    BOOST_TEST_CONTEXT(text) {
      const auto data = read(text);
      BOOST_CHECK_EQUAL(arcs_of(data), "0>1:1 1>0:1");
      BOOST_CHECK_EQUAL(data.ids.size(), 3U);
    }
  }
  BOOST_CHECK_EQUAL(arcs_of(read("0 1 2\n1 2 3\n2 0 4\n")), "0>1:2 1>2:3 2>0:4");
}

BOOST_AUTO_TEST_CASE(counts_and_column_numbers_above_the_edges_are_no_edge) {
  for (const char* first : {"24 4\n", "23 4\n", "23 23 4\n", "24\n4\n", "0\t1\n"}) {
    BOOST_TEST_CONTEXT(first) {
      std::string text = first + std::string("20\t21\n21\t22\n22\t23\n23\t20\n");
      std::ranges::replace(text, ' ', '\t');
      BOOST_CHECK_EQUAL(arcs_of(read(text)), "20>21 21>22 22>23 23>20");
    }
  }
  BOOST_CHECK_EQUAL(arcs_of(read("0,1\n2,3\n4,5\n6,7\n")), "0>1 2>3 4>5 6>7");
  CHECK_REFUSED(read("4 3\n1 2\n2 3\n2 4\n"), "or the counts");
  request.edge_header = false;
  BOOST_CHECK_EQUAL(arcs_of(read("4 3\n1 2\n2 3\n2 4\n")), "4>3 1>2 2>3 2>4");
}

BOOST_AUTO_TEST_CASE(a_named_column_makes_its_row_the_header) {
  request.source_column = "First one";
  request.target_column = "Other";
  for (const char* above :
       {"# Other\tFirst one\n# ---\n", "#Other\tFirst one\n", "a\ttitle\nOther\tFirst one\n"}) {
    BOOST_CHECK_EQUAL(arcs_of(read(kite_as(above, "T\tS"))), kite);
    BOOST_CHECK_EQUAL(arcs_of(read(above + std::string("1\t0\n2\t1\n"))), "0>1 1>2");
  }
}

BOOST_AUTO_TEST_CASE(no_row_of_data_is_dropped_as_a_comment_or_a_title) {
  BOOST_CHECK_EQUAL(
      arcs_of(read("# made by us, today\nfrom,to\n# 1 fan,a\n# a remark\n% b,a\n// c,a\n")),
      "# 1 fan>a % b>a // c>a");
  BOOST_CHECK_EQUAL(arcs_of(read("# 1 fan,a\na,b\nb,c\n")), "# 1 fan>a a>b b>c");
  BOOST_CHECK_EQUAL(arcs_of(read("a b\n#cats a\nb c\n")), "a>b #cats>a b>c");
  BOOST_CHECK_EQUAL(arcs_of(read("a b\n#c a\nb c\n")), "a>b b>c");
  BOOST_CHECK_EQUAL(arcs_of(read("x,y,old\ny,z\nz,w,new\nw,x\nx,z\n")), "x>y y>z z>w w>x x>z");
  CHECK_REFUSED(read("a,b,c,d\nb,c\nc,a\nb,d\n"), "edges:1: this row has 4 cells");
}

BOOST_AUTO_TEST_CASE(a_short_row_lacks_its_last_cells) {
  const char* edges = "a,b\nb,c\nc,d\nd,e\n";
  for (const char* table :
       {"id,x,y\na,1,5\nb,2,7\nc,3\nd,4\ne,5\n", "who,x,y\nc,3\nd,4\ne,5\na,1,5\nb,2,7\n",
        "c,3\nd,4,\ne,5,\na,1,5\nb,2,7\n", "id,x,y\na,1,5\nb\nc,3,1\nd,4,2\ne,5,3\n"}) {
    BOOST_TEST_CONTEXT(table) {
      const auto data = read(edges, table);
      BOOST_CHECK_EQUAL(data.summary.only_in_edges.count, 0U);
      BOOST_CHECK_EQUAL(data.ids.size(), 5U);
    }
  }
  CHECK_REFUSED(read(edges, "id,x\na,1\nb,2\nc,4\nThe end\n"), "features:5: this row has 1 cell");
}

BOOST_AUTO_TEST_CASE(tables_are_read_as_database_shells_and_markdown_draw_them) {
  const std::string frame = "+-----+-----+\n";
  const std::string framed_header = frame + "| src | dst |\n" + frame;
  for (const std::string& text :
       {kite_as(" src | dst\n-----+-----\n", " S | T") + "(6 rows)\n\n",
        kite_as(framed_header, "| S | T |") + frame,
        kite_as("| src | dst |\n|:--|--:|\n", "| S | T |"), kite_as("src  dst\n---  ---\n", "S  T"),
        kite_as("src,dst\r\n---,---\r\n", "S,T") + "\n(6 rows affected)\n",
        kite_as("", "S T") + "(6 rows)"}) {
    BOOST_TEST_CONTEXT(text) { BOOST_CHECK_EQUAL(arcs_of(read(text)), kite); }
  }
  CHECK_LIST(values_of(read("a b\n", "id,x\n--,--\na,1\nb,2\n(2 rows affected)\n")), {1, 2});
}

BOOST_AUTO_TEST_CASE(vertices_above_their_edges_are_no_edges) {
  for (const char* text : {"1 Ann\n2 Bob\n3 Cy\n#\n1 2\n2 3\n", "1\n2\n3\n#\n1 2 a label\n",
                           "1 3\r\n2 1\r\n3 1\r\n#\r\n1 2\r\n"}) {
    BOOST_TEST_CONTEXT(text) { CHECK_REFUSED(read(text), "TGF"); }
  }
  CHECK_REFUSED(read("# nodes\n1 Ann\n2 Bob\n# edges\n1 2\n"), "tail -n +5");
  CHECK_REFUSED(read("id,name\n1,Ann\n2,Bob\n\nsource,target\n1,2\n"), "tail -n +6");
  BOOST_CHECK_EQUAL(arcs_of(read("1 2\n2 3\n3 1\n# chords\n1 3\n")), "1>2 2>3 3>1 1>3");
  BOOST_CHECK_EQUAL(arcs_of(read("a b\nb c\n#\na b\nc d\n")), "a>b b>c a>b c>d");
}

BOOST_AUTO_TEST_CASE(a_null_is_no_vertex_unless_it_is_one_of_the_names) {
  for (const char* text : {"ann,NULL\nbob,ann\ncy,NULL\n", "ann,NA\nbob,NA\n", "1,-1\n2,-1\n",
                           "1,\\N\n2,1\n", "nan,1.0\n2.0,nan\n"}) {
    BOOST_TEST_CONTEXT(text) {
      CHECK_REFUSED(read(std::string("from,to\n") + text), "edges:2: this edge has");
    }
  }
  BOOST_CHECK_EQUAL(arcs_of(read("from,to\n-1,-2\n-1,3\n")), "-1>-2 -1>3");
  BOOST_CHECK_EQUAL(read("from,to\nAcme,NA\nBolt,NA\nBolt,EMEA\n").ids.size(), 4U);
  BOOST_CHECK_EQUAL(arcs_of(read("from,to\nZA,NA\nAO,NA\n")), "ZA>NA AO>NA");
  BOOST_CHECK_EQUAL(arcs_of(read("from,to\nif,NULL\ndo,NULL\nNULL,nan\n")),
                    "if>NULL do>NULL NULL>nan");
  BOOST_CHECK_EQUAL(arcs_of(read("from,to\na,NULL\nb,NULL\n", "id,x\na,1\nb,3\nNULL,2\n")),
                    "a>NULL b>NULL");
}

BOOST_AUTO_TEST_CASE(ids_with_an_exponent_are_restored_or_refused) {
  BOOST_CHECK_EQUAL(arcs_of(read("from,to\n7,1e+05\n100000,1.2e+07\n")),
                    "7>100000 100000>12000000");
  CHECK_REFUSED(read("from,to\n7,4.00638E+12\n8,96385074\n"), "lost their last digits");
}

BOOST_AUTO_TEST_CASE(other_layouts_are_named) {
  for (const char* text : {"0 1 2 3 4\n1 0\n2 0 3\n3 0 2\n4 0\n", "a: b c\nb: c\nc: a b d\nd:\n",
                           "0\t1,2,3\n1\t2\n2\t0,3\n3\t1\n", "5 5\n2 3 4 5\n1 3\n1 2\n1 5 2\n1\n",
                           "0 2 3 5\n1 3 4 0\n2 4 5 1\n3 5 0 2\n4 0 1 3\n5 1 2 4\n"}) {
    BOOST_TEST_CONTEXT(text) { CHECK_REFUSED(read(text), "adjacency list"); }
  }
  CHECK_REFUSED(read("0,0,1,2,3\n1,2,2,3,0\n"), "edge index");
  for (const char* text :
       {",a,b,c\na,0,2,5\nb,2,0,4\nc,5,4,0\nTotal,7,6,9\n",
        ",a,b,c\na,0,2,5\nb,2,0,#REF!\nc,5,4,0\n", ",A,B,C\na,0,2,5\nb,2,0,4\nc,5,4,0\n"}) {
    CHECK_REFUSED(read(text), "not a whole one");
  }
  CHECK_REFUSED(read("c a road map\np edge 3 2\ne 1 2\ne 2 3\n"), "DIMACS");
  CHECK_REFUSED(read(",x,y,z\nann,0,1,1\nbob,1,0,0\ncy,1,1,0\ndi,0,0,1\n"), "not square");
  CHECK_REFUSED(read("id,height\na,1.5\nb,1.75\nc,1.6\n"), "as --features");
  CHECK_REFUSED(read(kite_as("SUID,interaction,shared name\n", "N,pd,S (pd) T")), "Cytoscape");
  CHECK_REFUSED(read("0 1\n", "+1 2:0.5 9:1\n-1 1:3\n"), "svmlight");
  CHECK_REFUSED(read("a b\n", "doc_id,word,n\na,x,1\na,y,2\nb,x,1\nb,z,4\nc,y,1\nc,z,1\n"),
                "long form");
}

BOOST_AUTO_TEST_CASE(negative_edges_are_linked_only_on_request) {
  const std::string late = "a,b,link_sign\n" + sorted_edges([](int edge, auto s, auto t) {
                             return s + ',' + t + (edge < 2990 ? ",1" : ",-1");
                           });
  const char* unnamed = "0 1 4\n1 2 -3\n";
  for (const std::string& text :
       strings{late, unnamed, "a,b,kind\n0,1,+\n1,2,-\n", "a,b,x\n0,1,1\n1,2,-1\n"}) {
    CHECK_REFUSED(read(text), "signed graph");
  }
  BOOST_CHECK_EQUAL(arcs_of(read("a,b,longitude\n0,1,-3.5\n1,2,4\n")), "0>1 1>2");
  request.weight_column = "none";
  BOOST_CHECK_EQUAL(arcs_of(read(unnamed)), "0>1 1>2");
}

BOOST_AUTO_TEST_CASE(word2vec_text_is_a_table_of_attributes) {
  const auto data = read("\"a\tb\",x\n", "3 2\n#x 0.5 1 \na%09b 1.5 3\nx 2.5 -1\n");
  CHECK_LIST(ids_of(data.ids), {"#x", "a\tb", "x"});
  BOOST_CHECK_EQUAL(data.summary.only_in_edges.count, 0U);
  CHECK_REFUSED(read("a b\n", "3 2\na 1 2\nb 3 4\n"), "declares 3 rows");
  CHECK_LIST(ids_of(read("0 1\n", "2 1\n1 5\n0 7\n").ids), {"2", "1", "0"});
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace amil::test
