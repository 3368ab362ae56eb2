<?xml version="1.0"?>
<PubmedArticleSet><PubmedArticle>
<MedlineCitation><PMID>111</PMID><Article>
<Journal><Title>Sleep</Title><JournalIssue><Volume>7</Volume><Issue>2</Issue>
<PubDate><Year>2020</Year><Month>Mar</Month></PubDate></JournalIssue></Journal>
<ArticleTitle>Tides and sleep.</ArticleTitle>
<Pagination><MedlinePgn>742-8; discussion 748-9</MedlinePgn></Pagination>
<AuthorList><Author><LastName>King</LastName><ForeName>A B</ForeName></Author></AuthorList>
<PublicationTypeList><PublicationType>Meeting Abstract</PublicationType></PublicationTypeList>
</Article></MedlineCitation>
<PubmedData><ArticleIdList><ArticleId IdType="doi">10.5555/sleep.1</ArticleId></ArticleIdList></PubmedData>
</PubmedArticle></PubmedArticleSet>
