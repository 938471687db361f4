<?xml version='1.1' encoding='UTF-8'?>
<com.cloudbees.plugins.credentials.SystemCredentialsProvider plugin="credentials@1447.v4cb_b_539b_5321">
  <domainCredentialsMap class="hudson.util.CopyOnWriteMap$Hash">
    <entry>
      <com.cloudbees.plugins.credentials.domains.Domain>
        <specifications/>
      </com.cloudbees.plugins.credentials.domains.Domain>
      <java.util.concurrent.CopyOnWriteArrayList>
        
        <com.cloudbees.plugins.credentials.impl.UsernamePasswordCredentialsImpl>
          <scope>GLOBAL</scope>
          <id>db</id>
          <description></description>
          <username>shop</username>
          <password>{AQAAABAAAAAgJO+1HaP5jT4MCA1vqF2ICRH7R2q86hPIzDiMRnRNZFhtuE08T6d1HyifrfzCtePi}</password>
          <usernameSecret>false</usernameSecret>
        </com.cloudbees.plugins.credentials.impl.UsernamePasswordCredentialsImpl>
        <com.cloudbees.plugins.credentials.impl.UsernamePasswordCredentialsImpl>
          <scope>GLOBAL</scope>
          <id>ceph</id>
          <description></description>
          <username>ci</username>
          <password>{AQAAABAAAAAwS4qnIhnHVXqd6Q1LUzFjLmD5qPj9tXRcHcHUMfVNDfBAdS+GMzopxYsWdieK/8ZtmFcFxlavxFsoE88iiwETIg==}</password>
          <usernameSecret>false</usernameSecret>
        </com.cloudbees.plugins.credentials.impl.UsernamePasswordCredentialsImpl>
      </java.util.concurrent.CopyOnWriteArrayList>
    </entry>
  </domainCredentialsMap>
</com.cloudbees.plugins.credentials.SystemCredentialsProvider>